import type { Fault } from '../problems/fault.js';

/** What a formula depends on. */
export const USES_TIME = 1;
/** `i`, `n` or another name whose value depends on the copy. */
export const USES_INSTANCE = 2;
/** `random` or `pick`. */
export const USES_RANDOM = 4;
/** `u` or `v`, or a plot's `x`, `y` or `z`. */
export const USES_SURFACE = 8;

/** Formulas run on up to this many copies, or surface points, at a time. */
export const LANES = 256;

/** The values of the names that differ from copy to copy. */
export interface CopyValues {
  /** Writes a name's value in each lane, from `out[at]` on. The empty name is what chance starts from. */
  write(name: string, scope: Scope, out: Float64Array, at: number): void;
}

/** What the names in a formula stand for during one run. */
export interface Scope {
  t: number;
  n: number;
  /** The instance in lane 0. It rises by `step` from lane to lane: 1 for copies, 0 for the points of one surface. */
  first: number;
  step: number;
  lanes: number;
  /** Without them, `i` is the instance. */
  copies: CopyValues | undefined;
  /** A whole number that differs for each scene seed, tag and attribute. */
  seed: number;
  u: Float64Array;
  v: Float64Array;
  /** A plot's x in each lane, then its y, then its z. */
  point: Float64Array;
  /** Set by a run that gave NaN or an infinity. */
  notFinite: boolean;
}

/** Numbers that are only known once a scope is. */
export interface Formula {
  /** How many numbers it gives in each lane. */
  length: number;
  uses: number;
  /** The names in it whose values depend on the copy. */
  names?: string[];
  /** Its work for each lane, in steps such as an addition. */
  cost?: number;
  /** Writes number k of a lane to `out[lane * stride + k]`. Returns the stride: 0 where all lanes are equal. */
  run(scope: Scope, out: Float64Array): number;
}

/** Inputs are read while parsing, so whatever has no `t`, `i`, `n`, `u`, `v` or chance in it is plain numbers. */
export type Numeric = (ArrayLike<number> & { uses?: undefined }) | Formula;

/** Stands between what a definition declares and its formula. No attribute can hold it. */
export const HEAD_END = '\0';

/** The present text of the input with this name, if there is one. A definition's starts with its head. */
export type ReadInput = (name: string) => string | undefined;

export interface Parsed<T> {
  /** Missing where there is a fault. */
  value?: T;
  fault?: Fault;
  /** The names that were looked up as inputs, found or not. Parse again when one of them changes. */
  inputs?: string[];
  /** The built-in names, keywords and colour names that it used, which hide any input of that name. */
  builtIns?: string[];
}

/** The work that any parsed value takes in each lane. */
export const stepsOf = (value: unknown): number => (value as Formula | null | undefined)?.cost ?? 0;

/** What any parsed value depends on. */
export const usesOf = (value: unknown): number => (value as { uses?: number } | null | undefined)?.uses ?? 0;
