import type { catalog } from './catalog/index.js';

export type Code = keyof typeof catalog;
export type Details<C extends Code> = Parameters<(typeof catalog)[C]['explain']>;

/**
 * Something wrong, before it is put into words. The wording loads on demand, so a fault is only a code and
 * plain details. That also lets it cross from a worker. Faults are thrown or passed to a report function.
 */
export interface Fault {
  code: Code;
  details: unknown[];
}

export const fault = <C extends Code>(code: C, ...details: Details<C>): Fault => ({ code, details });

export const isFault = (thrown: unknown): thrown is Fault => !!(thrown as Fault | undefined)?.details;

/** Anything thrown, as a fault, so that a bug too reaches the reader as a message. */
export const asFault = (thrown: unknown): Fault =>
  isFault(thrown) ? thrown : fault('internal', String(thrown));
