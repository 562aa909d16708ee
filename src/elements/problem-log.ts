import type { Level } from '../problems/catalog/entry.js';
import { explainMissingChunk } from '../problems/catalog/missing-chunk.js';
import type { Code, Fault } from '../problems/fault.js';
import type { GlElement } from './element.js';
import type { Owner } from './owner.js';
import type { SubjectName } from './slots.js';
import { loadSubject, subjectListeners, subjects, type SubjectListener } from './subjects.js';

/** Something that is wrong now. */
export interface Problem {
  level: Level;
  code: Code;
  message: string;
  element: Element;
}

/** A tag may hold a fault for an element that cannot: one that is misspelt, or stands outside the scene. */
export interface FaultAbout extends Fault {
  about?: Element;
}

export const announceProblem = ({ element }: Owner, detail: Problem): boolean =>
  element.dispatchEvent(new CustomEvent('gl-problem', { detail, bubbles: true, composed: true }));

export const noticeBoxOf = ({ element }: Owner): HTMLElement | null | undefined =>
  element.shadowRoot?.querySelector<HTMLElement>('[part=notice]');

/** Makes these the faults that a tag holds under a topic and a number, in place of the last ones. */
export function reportAll(tag: GlElement, topic: string, faults: FaultAbout[]): void {
  const held = tag.owner.problems.faults.get(tag);
  for (let k = 0; k < faults.length || held?.has(`${topic} ${k}`); k++)
    tag.report(`${topic} ${k}`, faults[k]);
}

/** The faults of one owner's tags. The words for them load with the first. */
export class ProblemLog implements SubjectListener {
  /** For each tag that has any, by topic. */
  readonly faults = new Map<GlElement, Map<string, FaultAbout>>();
  /** As last published. */
  published: Problem[] = [];
  private isStale = false;
  /** Why the words have not come. */
  private failure?: Fault;

  constructor(private readonly owner: Owner) {}

  /** With `always` it is published again even if it is the same, since the text that it quotes may differ. */
  set(tag: GlElement, topic: string, wrong: FaultAbout, always?: boolean): void {
    const held = this.faults.get(tag) ?? new Map<string, FaultAbout>();
    const old = held.get(topic);
    if (
      !always &&
      old?.code === wrong.code &&
      old.about === wrong.about &&
      `${old.details}` === `${wrong.details}`
    )
      return;
    this.faults.set(tag, held.set(topic, wrong));
    this.publishSoon();
  }

  /** Clears one topic of a tag, or all. */
  clear(tag: GlElement, topic?: string): void {
    const held = this.faults.get(tag);
    if (!held || (topic && !held.delete(topic))) return;
    if (!topic || !held.size) this.faults.delete(tag);
    this.publishSoon();
  }

  flush(): void {
    const { messages } = subjects;
    if (!this.isStale || !(messages || this.failure)) return;
    this.isStale = false;
    if (messages) messages.publish(this.owner);
    else this.publishCodes();
  }

  subjectSettled(name: SubjectName, failure?: Fault): void {
    if (name !== 'messages') return;
    if (!failure) subjectListeners.delete(this);
    if (!failure && this.failure) noticeBoxOf(this.owner)?.replaceChildren();
    this.failure = failure;
    this.isStale = true;
    this.flush();
  }

  /** Thousands of faults may follow, so they are published together. */
  private publishSoon(): void {
    if (this.isStale) return;
    this.isStale = true;
    setTimeout(() => this.flush());
    if (subjects.messages || this.failure) return;
    subjectListeners.add(this);
    this.owner.wait(loadSubject('messages'));
  }

  /** Without the words, gives the codes and says what is missing. */
  private publishCodes(): void {
    const { owner } = this;
    const all = [...this.faults].flatMap(([tag, held]) =>
      [...held].map(([topic, wrong]) => ({ tag, topic, ...wrong })),
    );
    const missing = all.find(({ code }) => code === 'missing-chunk') ?? this.failure!;
    const codes = all
      .filter(({ code }) => code !== 'missing-chunk')
      .slice(0, 3)
      .map(({ tag, topic, code }) => `<${tag.localName}> ${topic}: ${code}. `);
    const message = codes.join('') + explainMissingChunk(missing.details[0] as string);
    const problem: Problem = { level: 'error', code: 'missing-chunk', message, element: owner.element };
    const isNew = all.length && this.published[0]?.message !== message;
    this.published = all.length ? [problem] : [];
    noticeBoxOf(owner)?.replaceChildren(...(all.length ? [message] : []));
    if (!isNew) return;
    console.error(message);
    announceProblem(owner, problem);
  }
}
