import type { Matrix } from '../math/matrices.js';

// A pose is a rigid matrix in the room's metres, with y up. A head or a pointer faces along its -z.

export const poseOf = ({ matrix }: XRRigidTransform): Matrix => Float64Array.from(matrix);

export const originOf = (pose: Matrix): number[] => [pose[12], pose[13], pose[14]];

export const forwardOf = (pose: Matrix): number[] => [-pose[8], -pose[9], -pose[10]];

/** A direction after a matrix. */
export const turned = (m: Matrix, [x, y, z]: number[]): number[] =>
  [0, 1, 2].map((k) => m[k] * x + m[k + 4] * y + m[k + 8] * z);

/** How far a head is turned about the upright. It goes by the ears, which stay level when one looks down. */
export const headingOf = (pose: Matrix): number => Math.atan2(-pose[2], pose[0]);

export const aheadAt = (heading: number): number[] => [-Math.sin(heading), 0, -Math.cos(heading)];
