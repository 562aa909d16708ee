import type { Owner } from '../elements/owner.js';
import { announceProblem, type Problem, type ProblemLog } from '../elements/problem-log.js';
import { catalog } from '../problems/catalog/index.js';
import { figure } from '../problems/catalog/phrases.js';
import { asColumn, describe, forReader } from './describe.js';
import { showNotice } from './notice.js';

type Counted = Problem & { count: number };

/** More different messages than this about one attribute and code are one mistake, made many times. */
const MAX_ALIKE = 3;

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
    if (count > 1) problem.message += ` (${figure(count)} tags have this problem.)`;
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
