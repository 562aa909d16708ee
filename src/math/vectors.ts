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

/** A vector of two or three numbers at length 1, or with a `sign` of -1 the opposite. The zero vector stays as it is. */
export function unit(vector: ArrayLike<number>, sign = 1): number[] {
  const x = vector[0];
  const y = vector[1];
  const z = vector[2] ?? 0;
  const scale = sign / (Math.sqrt(x * x + y * y + z * z) || 1);
  return vector.length > 2 ? [x * scale, y * scale, z * scale] : [x * scale, y * scale];
}

/** The unit vector from one point to another. */
export const wayBetween = (from: number[], to: number[]): number[] =>
  unit([to[0] - from[0], to[1] - from[1], to[2] - from[2]]);
