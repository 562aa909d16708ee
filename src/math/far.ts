/** Beyond this, a 32-bit float no longer holds thousandths. */
export const FAR = 8192;

/** Whether the matrix that starts at `at` moves things far from the origin. */
export const movesFar = (m: ArrayLike<number>, at = 0): boolean =>
  Math.max(Math.abs(m[at + 12]), Math.abs(m[at + 13]), Math.abs(m[at + 14])) > FAR;

const SAMPLES = 32;
/** Points that are spread wider than this share of their distance gain little from another origin. */
const MAX_SPREAD = 1 / 16;

/**
 * Turns an x y z list into 32-bit floats. Along an axis on which the points lie far out, as in map coordinates, they
 * are measured from an `origin` among them. That is a median, which a stray point does not move.
 */
export function nearOrigin(points: ArrayLike<number>): { positions: Float32Array; origin?: number[] } {
  const positions = new Float32Array(points);
  const origin = [0, 1, 2].map((axis) => {
    const sample = new Float64Array(SAMPLES)
      .map((_, k) => points[Math.floor(((points.length / 3) * k) / SAMPLES) * 3 + axis])
      .sort();
    const middle = Math.round(sample[SAMPLES / 2]);
    const spread = sample[SAMPLES * 0.75] - sample[SAMPLES * 0.25];
    if (!(Math.abs(middle) > Math.max(FAR, spread / MAX_SPREAD))) return 0;
    for (let at = axis; at < points.length; at += 3) positions[at] = points[at] - middle;
    return middle;
  });
  return { positions, origin: origin.some(Boolean) ? origin : undefined };
}
