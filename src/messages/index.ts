import type { GlElement } from '../elements/element.js';
import { INPUTS } from '../elements/find-input.js';
import type { Owner } from '../elements/owner.js';
import { announceProblem, type FaultAbout, type Problem, type ProblemLog } from '../elements/problem-log.js';
import type { Entry } from '../problems/catalog/entry.js';
import { catalog } from '../problems/catalog/index.js';
import { ONLY_RIGHT_SIDE } from '../problems/catalog/value-hints.js';
import { explainCause, NO_VALUE, WRONG_SIZE } from '../problems/catalog/values.js';
import { fault, isFault, type Details, type Fault } from '../problems/fault.js';
import { showNotice } from './notice.js';

type Counted = Problem & { count: number };

/** More different messages than this about one attribute and code are one mistake, made many times. */
const MAX_ALIKE = 3;
const MAX_VALUE_LENGTH = 60;
/** The wording of these codes takes the names of the page's inputs as its last detail. */
const HINTS_AT_INPUTS = /^unknown-(name|keyword|function)$/;

function shorten(raw: unknown): string {
  let text: string;
  try {
    text = String(raw).replace(/[\t\n\r ]+/g, ' ');
  } catch {
    text = '[object Object]';
  }
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

/** Every name by which a tag's values could use an input. */
function inputNamesAround(element: Element): string[] {
  const root = element.getRootNode() as ShadowRoot;
  const names = [...root.querySelectorAll(INPUTS)].flatMap((input) => [
    (input as HTMLInputElement).name?.replace(/\s*\([^]*/, '') ?? '',
    input.id,
  ]);
  return [
    ...names.filter((name) => name),
    ...(root.host instanceof Element ? inputNamesAround(root.host) : []),
  ];
}

/** A fault with the names of the page's inputs, where its wording or that of its cause hints at them. */
function withInputs({ code, details }: Fault, element: Element): Fault {
  if (HINTS_AT_INPUTS.test(code)) return { code, details: [...details, inputNamesAround(element)] };
  return { code, details: details.map((detail) => (isFault(detail) ? withInputs(detail, element) : detail)) };
}

function explain(wrong: Fault, element: Element): string {
  const { code, details } = withInputs(wrong, element);
  return (catalog[code] as Entry).explain(...(details as never[]));
}

/** What a box says of the formula in it, to a reader who cannot see the markup. */
function forReader(wrong: Fault, box: Element, typed: string): string {
  const isList = wrong.code === 'bad-equation' && wrong.details[0] === 'list';
  if (isList || /^(wrong-count|mixed-sizes)$/.test(wrong.code)) return WRONG_SIZE;
  if (wrong.code === 'not-a-number') return NO_VALUE;
  // The reader has copied the label too, as in "f(x) = 2x".
  if (wrong.code === 'cycle' && /^\s*[\p{L}\d_]+\s*\([^()]*\)\s*=(?!=)/u.test(typed)) return ONLY_RIGHT_SIDE;
  if (wrong.code !== 'bad-input') return explain(wrong, box);
  const [, text, words, cause, head] = withInputs(wrong, box).details as Details<'bad-input'>;
  if (!text.trim()) return 'Type a formula.';
  return cause ? explainCause(cause, head) : words.length ? explain(wrong, box) : WRONG_SIZE;
}

/** Under `data`, a name that is not known was most likely meant as a column. */
function asColumn(wrong: Fault, { node }: GlElement): Fault {
  let table;
  for (let at: typeof node.parent = node; at && !table; at = at.parent) table = at.table;
  if (wrong.code !== 'unknown-name' || !table) return wrong;
  return fault(
    'unknown-column',
    wrong.details[1] as string,
    table.columns.map(({ name }) => name),
  );
}

function describe(element: GlElement, topic: string, wrong: FaultAbout): string {
  const { code, about = element } = wrong;
  const tag = `<${shorten(about.localName)}${about.id ? ` id="${shorten(about.id)}"` : ''}>`;
  // A missing chunk is no fault of the attribute, and is said once whatever wanted it.
  const declared =
    code === 'missing-chunk' ? undefined : element.markup.declarations.get(topic.split(' ')[0]);
  const raw = declared && element.markup.raw[declared.name];
  const explanation = explain(asColumn(wrong, element), element);
  if (raw != null) return `${tag} ${declared!.attribute}="${shorten(raw)}": ${explanation}`;
  // Wording that starts in lower case carries the sentence on from the tag.
  return `${tag}${/^[a-z]/.test(explanation) ? '' : ':'} ${explanation}`;
}

/** Puts faults into words, with one entry for all the copies of a mistake. */
function gather({ faults }: ProblemLog): Counted[] {
  const kinds = new Map<string, Map<string, Counted>>();
  for (const [holder, held] of faults)
    for (const [topic, wrong] of held) {
      const { about } = wrong;
      const { code } = asColumn(wrong, holder);
      const element = about ?? holder;
      const key = `${element.localName} ${about ? '' : topic} ${code}`;
      const alike = kinds.get(key) ?? new Map<string, Counted>();
      kinds.set(key, alike);
      const [first] = alike.values();
      // Wording can be costly, so past the first few the rest are only counted.
      const message = alike.size > MAX_ALIKE ? first.message : describe(holder, topic, wrong);
      if (alike.has(message)) alike.get(message)!.count++;
      else alike.set(message, { level: catalog[code].level, code, message, element, count: 1 });
    }
  return [...kinds.values()].flatMap((alike) => {
    const all = [...alike.values()];
    const count = all.reduce((sum, each) => sum + each.count, 0);
    return all.length > MAX_ALIKE ? [{ ...all[0], count }] : all;
  });
}

const refusedFiles = ({ faults }: ProblemLog): string[] =>
  [...faults.values()]
    .flatMap((held) => [...held.values()])
    .flatMap(({ code, details }) => (code === 'local-file' ? (details[0] as string) : []));

/** Each owner's present messages, without their counts. */
const said = new WeakMap<Owner, Set<string>>();
/** Who put each present message on the console. Other scenes with the same mistake do not say it again. */
const speakers = new Map<string, Owner>();

/** Rebuilds a scene's list of problems, says each new one once, and updates the notice. */
function publish(owner: Owner): void {
  const log = owner.problems;
  const before = said.get(owner) ?? new Set();
  const now = new Set<string>();
  const fresh = new Map<string, Problem>();
  log.published = gather(log).flatMap(({ count, ...problem }) => {
    const { message } = problem;
    if (now.has(message)) return [];
    now.add(message);
    if (!before.has(message)) fresh.set(message, problem);
    if (count > 1) problem.message += ` (${count.toLocaleString('en')} tags have this problem.)`;
    return problem;
  });
  said.set(owner, now);
  for (const message of before)
    if (!now.has(message) && speakers.get(message) === owner) speakers.delete(message);

  const hasNewError = [...fresh.values()].some(({ level }) => level === 'error');
  showNotice(owner, refusedFiles(log), hasNewError);
  for (const [message, problem] of fresh) {
    if (!speakers.get(message)?.element.isConnected) {
      speakers.set(message, owner);
      // With a second argument, the console would read a % in the author's text as a placeholder.
      console[problem.level === 'error' ? 'error' : 'warn'](problem.message);
    }
    announceProblem(owner, problem);
  }
}

export default { publish, forReader };
