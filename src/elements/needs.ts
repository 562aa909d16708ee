import type { Fault } from '../problems/fault.js';
import { EVERYTHING } from '../scene/dirty.js';
import { requestFrame } from '../stage/loop.js';
import type { GlElement } from './element.js';
import type { Owner } from './owner.js';
import type { SubjectName } from './slots.js';
import { loadSubject, subjectListeners, subjects, type SubjectListener } from './subjects.js';

interface Need {
  names: SubjectName[];
  /** Whether the picture would be wrong without them. */
  holds: boolean;
}

/** Those that lack a subject. */
const waiting = new Set<Needs>();

/** The subjects that one tag needs. It loads them, attaches them, and reports those that fail until they come. */
export class Needs implements SubjectListener {
  private readonly byCause = new Map<string, Need>();
  private readonly attached = new Set<SubjectName>();
  /** What has not come, with the attempt at it until that has failed. */
  private readonly missing = new Map<SubjectName, Promise<unknown> | undefined>();

  constructor(readonly tag: GlElement) {}

  /** Says what one cause, such as an attribute, needs now. */
  set(cause: string, names: SubjectName[], holds: boolean): void {
    if (`${this.byCause.get(cause)?.names ?? ''}` === `${names}`) return;
    this.byCause.set(cause, { names, holds });
    this.update();
  }

  /** Asks again for what is missing, since the tag has a new place, or none. */
  restart(): void {
    this.missing.clear();
    this.update();
  }

  /** The attempt at a subject, if a picture must wait for it. */
  awaited(name: SubjectName): Promise<unknown> | undefined {
    return this.changesPicture(name) ? this.missing.get(name) : undefined;
  }

  get allAwaited(): Promise<unknown>[] {
    return [...this.missing.keys()].flatMap((name) => this.awaited(name) ?? []);
  }

  subjectSettled(name: SubjectName, failure?: Fault): void {
    const { tag, missing } = this;
    if (!missing.has(name)) return;
    const { driver } = tag;
    // A picture that was held can go ahead, whether whole or with a message.
    requestFrame();
    if (failure) {
      missing.set(name, undefined);
      return tag.report(`subject ${name}`, failure);
    }
    const changesPicture = this.changesPicture(name);
    this.update();
    if (!changesPicture) return;
    tag.node.markDirty(EVERYTHING);
    if (driver) driver.scene.layout++;
  }

  private changesPicture(name: SubjectName): boolean {
    return [...this.byCause.values()].some(({ names, holds }) => holds && names.includes(name));
  }

  private update(): void {
    const { tag, missing, attached } = this;
    const wanted = tag.markup.live ? [...this.byCause.values()].flatMap(({ names }) => names) : [];
    for (const name of missing.keys())
      if (subjects[name] || !wanted.includes(name)) {
        missing.delete(name);
        tag.report(`subject ${name}`);
        tag.driver?.viewport.wake();
      }
    for (const name of wanted) {
      const subject = subjects[name];
      if (!subject && !missing.has(name)) {
        missing.set(name, loadSubject(name));
        tag.owner.wait(missing.get(name)!);
      } else if (subject && !attached.has(name)) {
        attached.add(name);
        if ('attach' in subject) subject.attach(tag);
        tag.refresh();
      }
    }
    for (const set of [waiting, subjectListeners]) set[missing.size ? 'add' : 'delete'](this);
  }
}

/** The loads of the subjects that would change an owner's picture. No frame is shown while there are any. */
export function awaitedBy(owner: Owner): Promise<unknown>[] {
  if (!waiting.size) return [];
  const owners = new Set([owner]);
  for (const { element } of owners)
    for (const viewer of (element.driver && subjects.liveTextures?.viewersShownIn(element.driver.scene)) ??
      [])
      owners.add(viewer.owner);
  // Which scene a probe marks, or steps move, is not known until their code has come.
  const loads = [...waiting].flatMap((needs) =>
    owners.has(needs.tag.owner) ? needs.allAwaited : (needs.awaited('probe') ?? needs.awaited('steps') ?? []),
  );
  return [...new Set(loads)];
}
