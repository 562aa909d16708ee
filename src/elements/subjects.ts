import { explainMissingChunk } from '../problems/catalog/missing-chunk.js';
import { fault, type Fault } from '../problems/fault.js';
import { BackOff } from './back-off.js';
import type { SubjectLoaders, SubjectName, Subjects } from './slots.js';

export interface SubjectListener {
  /** Called when a subject has arrived, or an attempt at it has failed. */
  subjectSettled(name: SubjectName, failure?: Fault): void;
}

/** The subjects that have loaded. */
export const subjects: Partial<Subjects> = {};
export const subjectListeners = new Set<SubjectListener>();

let loaders: SubjectLoaders;
const attempts = new Map<SubjectName, Promise<unknown>>();
/** A chunk that failed is asked for again from time to time, and when the network returns. */
const failures = new Map<SubjectName, { url: string; retries: BackOff }>();

/** The entry point alone knows the modules, so that no folder imports those that build on it. */
export function provideSubjects(table: SubjectLoaders): void {
  loaders = table;
}

const retry = (name: SubjectName): unknown => loadSubject(name).catch(() => {});
const retryAll = (): void => failures.forEach((_, name) => retry(name));

function retryLater(name: SubjectName, url: string): void {
  const retries = failures.get(name)?.retries ?? new BackOff(() => retry(name));
  failures.set(name, { url, retries });
  retries.later();
  addEventListener('online', retryAll);
}

async function attempt<Name extends SubjectName>(name: Name): Promise<Subjects[Name]> {
  let failure: Fault | undefined;
  try {
    subjects[name] = await loaders[name]();
    failures.delete(name);
  } catch (error) {
    const url = (error as Error).message;
    failure = fault('missing-chunk', url);
    attempts.delete(name);
    retryLater(name, url);
  }
  for (const listener of [...subjectListeners]) listener.subjectSettled(name, failure);
  if (failure) throw failure;
  return subjects[name]!;
}

/** Loads a subject, once for the page. It rejects with a fault, and goes on trying by itself. */
export function loadSubject<Name extends SubjectName>(name: Name): Promise<Subjects[Name]> {
  if (!attempts.has(name)) attempts.set(name, attempt(name));
  return attempts.get(name) as Promise<Subjects[Name]>;
}

/** Whether the last attempt at a subject failed. */
export const hasFailed = (name: SubjectName): boolean => failures.has(name);

/** Loads a subject that nothing waits for. One that has failed is being tried again already. */
export const prefetchSubject = (name: SubjectName): unknown => hasFailed(name) || retry(name);

/** Whether a fault is about a chunk that has since arrived. */
export const isMended = ({ details }: Fault): boolean =>
  ![...failures.values()].some(({ url }) => details.includes(url));

/** The same as `loadSubject` for a public method, whose caller expects an `Error`. */
export const subjectOrError = <Name extends SubjectName>(name: Name): Promise<Subjects[Name]> =>
  loadSubject(name).catch((failure: Fault) =>
    Promise.reject(new Error(explainMissingChunk(failure.details[0] as string))),
  );
