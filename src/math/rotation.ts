export const RADIANS = Math.PI / 180;

/** The sine of each whole degree, on to 450 for the cosines. Right angles are exact. */
const SINES = new Float64Array(450).map((_, degrees) => degrees % 180 && Math.sin(degrees * RADIANS));

/** The sine and cosine of each of three angles. */
const turn = new Float64Array(6);

/**
 * Writes Rx · Ry · Rz of three angles in degrees. A table with a short series for the rest of a degree is
 * right to 12 digits, and several times faster than `Math.sin` and `Math.cos`, which were most of a frame.
 */
export function eulerRotation(r: Float64Array, angles: Float64Array, from: number): void {
  for (let k = 0; k < 3; k++) {
    const degrees = angles[from + k];
    let sine = 0;
    let cosine = 1;
    if (degrees !== 0) {
      const whole = Math.floor(degrees + 0.5);
      const index = (whole - Math.floor(whole / 360) * 360) | 0;
      const rest = (degrees - whole) * RADIANS;
      const square = rest * rest;
      const restSine = rest - rest * square * (1 / 6);
      const restCosine = 1 - square * (0.5 - square * (1 / 24));
      sine = SINES[index] * restCosine + SINES[index + 90] * restSine;
      cosine = SINES[index + 90] * restCosine - SINES[index] * restSine;
    }
    turn[k] = sine;
    turn[k + 3] = cosine;
  }
  const sx = turn[0];
  const sy = turn[1];
  const sz = turn[2];
  const cx = turn[3];
  const cy = turn[4];
  const cz = turn[5];
  r[0] = cy * cz;
  r[1] = cx * sz + sx * sy * cz;
  r[2] = sx * sz - cx * sy * cz;
  r[4] = 0 - cy * sz;
  r[5] = cx * cz - sx * sy * sz;
  r[6] = sx * cz + cx * sy * sz;
  r[8] = sy;
  r[9] = 0 - sx * cy;
  r[10] = cx * cy;
}

/** Writes the rotation of a quaternion of any length. */
export function quaternionRotation(r: Float64Array, parts: Float64Array, from: number): void {
  const x = parts[from];
  const y = parts[from + 1];
  const z = parts[from + 2];
  const w = parts[from + 3];
  const s = 2 / (x * x + y * y + z * z + w * w || 1);
  r[0] = 1 - s * (y * y + z * z);
  r[1] = s * (x * y + z * w);
  r[2] = s * (x * z - y * w);
  r[4] = s * (x * y - z * w);
  r[5] = 1 - s * (x * x + z * z);
  r[6] = s * (y * z + x * w);
  r[8] = s * (x * z + y * w);
  r[9] = s * (y * z - x * w);
  r[10] = 1 - s * (x * x + y * y);
}
