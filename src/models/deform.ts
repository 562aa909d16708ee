import type { Clip, Model } from '../formats/shared/model.js';
import type { Geometry } from '../geometry/geometry.js';
import { boundsOf, boxCorners, type Bounds } from '../math/bounds.js';
import { IDENTITY, transformPoint } from '../math/matrices.js';
import type { Deformation } from '../scene/material.js';
import { ModelPose } from './pose.js';

/** A clip's reach is looked for at this many times a second, within this many joint boxes in all. */
const SAMPLE_RATE = 30;
const MAX_SAMPLES = 128;
const MAX_BOXES = 2e4;

/** What bends this geometry on this node, if anything does. */
export function deformationOf(pose: ModelPose, node: number, geometry: Geometry): Deformation | undefined {
  const { skin } = pose.model.nodes[node];
  const joints = skin && geometry.joints && pose.joints.get(skin);
  const weights = geometry.targets && pose.nodes[node].weights;
  if (joints || weights) return { joints, weights, pose };
}

/** The vertices where the shader puts them. */
export function deformedPositions(geometry: Geometry, { joints, weights }: Deformation): Float32Array {
  const positions = geometry.positions.slice();
  geometry.targets?.forEach(({ positions: offsets }, target) => {
    const weight = weights![target];
    if (offsets && weight) for (let i = 0; i < positions.length; i++) positions[i] += weight * offsets[i];
  });
  if (!joints) return positions;
  for (let at = 0, slot = 0; at < positions.length; at += 3) {
    const [x, y, z] = [positions[at], positions[at + 1], positions[at + 2]];
    positions.fill(0, at, at + 3);
    for (const end = slot + 4; slot < end; slot++) {
      const weight = geometry.weights![slot];
      for (let k = 0, m = geometry.joints![slot] * 16; weight && k < 3; k++, m++)
        positions[at + k] +=
          weight * (joints[m] * x + joints[m + 4] * y + joints[m + 8] * z + joints[m + 12]);
    }
  }
  return positions;
}

/** The normals as the shader turns them, at any length. */
export function deformedNormals(geometry: Geometry, deformation: Deformation): Float32Array | undefined {
  const { normals, targets } = geometry;
  const joints = deformation.joints?.map((part, at) => (at % 16 < 12 ? part : 0));
  return (
    normals &&
    deformedPositions(
      { ...geometry, positions: normals, targets: targets?.map((target) => ({ positions: target.normals })) },
      { ...deformation, joints },
    )
  );
}

/** The eight corners of a box, x y z each, after a matrix. */
export const cornersOf = ({ min, max }: Pick<Bounds, 'min' | 'max'>, matrix: ArrayLike<number>): number[] =>
  boxCorners(min, max).flatMap((corner) => transformPoint(matrix, corner));

/** The least and greatest weight that a clip gives each morph target of a node. */
function weightRanges(model: Model, clip: Clip | undefined, node: number): number[][] {
  const ranges = (model.nodes[node].weights ?? []).map((weight) => [weight, weight]);
  for (const channel of clip?.channels ?? []) {
    if (channel.node !== node || channel.path !== 'weights') continue;
    // The tangents of a spline count too, which leaves room for its overshoot.
    channel.values.forEach((value, i) => {
      const range = ranges[channel.morphTarget ?? i % ranges.length];
      range[0] = Math.min(range[0], value);
      range[1] = Math.max(range[1], value);
    });
  }
  return ranges;
}

/** For each joint, the box round the vertices that it moves, however they are morphed. With no skin there is one. */
function jointBoxes(geometry: Geometry, ranges: number[][], skinned: boolean): Pick<Bounds, 'min' | 'max'>[] {
  const [low, high] = [geometry.positions.slice(), geometry.positions.slice()];
  geometry.targets?.forEach(({ positions: offsets }, target) => {
    const [least, most] = ranges[target];
    for (let i = 0; offsets && (least || most) && i < low.length; i++) {
      low[i] += Math.min(least * offsets[i], most * offsets[i]);
      high[i] += Math.max(least * offsets[i], most * offsets[i]);
    }
  });
  if (!skinned) return [{ min: boundsOf(low).min, max: boundsOf(high).max }];
  const boxes: Pick<Bounds, 'min' | 'max'>[] = [];
  geometry.weights!.forEach((weight, slot) => {
    if (!weight) return;
    const { min, max } = (boxes[geometry.joints![slot]] ??= {
      min: [Infinity, Infinity, Infinity],
      max: [-Infinity, -Infinity, -Infinity],
    });
    for (let k = 0, at = (slot >> 2) * 3; k < 3; k++, at++) {
      min[k] = Math.min(min[k], low[at]);
      max[k] = Math.max(max[k], high[at]);
    }
  });
  return boxes;
}

/**
 * Bounds that hold a skinned or morphed geometry all through a clip, so that no frame has to find them. A skinned
 * vertex is a blend of points in its joints' boxes, so it never leaves the box round those.
 */
export function boundsThrough(
  model: Model,
  clip: Clip | undefined,
  node: number,
  geometry: Geometry,
): Bounds {
  const pose = new ModelPose(model, clip);
  const deformation = deformationOf(pose, node, geometry)!;
  const { joints } = deformation;
  if (!clip) return boundsOf(deformedPositions(geometry, deformation));
  const boxes = jointBoxes(geometry, weightRanges(model, clip, node), !!joints);
  if (!joints) return boundsOf(cornersOf(boxes[0], IDENTITY));
  const steps = Math.ceil(Math.min(MAX_SAMPLES, MAX_BOXES / boxes.length, 1 + clip.duration * SAMPLE_RATE));
  const points: number[] = [];
  for (let step = 0; step <= steps; step++) {
    pose.seek(clip.duration * (step / steps));
    boxes.forEach((box, joint) => points.push(...cornersOf(box, joints.subarray(joint * 16))));
  }
  return boundsOf(points);
}
