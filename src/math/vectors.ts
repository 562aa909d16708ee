import { normalize } from 'gl-matrix/esm/vec3.js';

export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const clamp = (value: number, least = 0, most = 1): number => Math.min(Math.max(value, least), most);

/** `from` plus `share` of the way to `to`, for points and matrices alike. */
export const mix = <T extends number[] | Float64Array>(from: T, to: ArrayLike<number>, share: number): T =>
  from.map((part, k) => part + (to[k] - part) * share) as T;

export const addScaled = (from: number[], way: ArrayLike<number>, factor: number): number[] =>
  from.map((part, k) => part + way[k] * factor);

/** The zero vector stays as it is. */
export const unit = (vector: ArrayLike<number>): number[] => normalize([], vector as number[]) as number[];
