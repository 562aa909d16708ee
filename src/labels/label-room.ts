import { distanceToHold } from '../scene/distance-to-hold.js';
import { sampleMotion, type Framing, type Lens } from '../scene/framing.js';
import type { SceneNode } from '../scene/node.js';
import { worldMatrix } from '../scene/transform.js';
import { MAX_LABEL_COPIES } from './label-copies.js';
import type { Pinned } from './pins.js';

/** The camera backs away for a label to no more than this many times its distance from the meshes. */
const MAX_RETREAT = 4;
/** CSS pixels between a label and the picture's edge. */
const GAP = 4;
/** However large a label is, this share of the picture is left to place it in. */
const LEAST_ROOM = 0.4;

const moves = (node?: SceneNode): boolean => !!node && (!!node.timed || moves(node.parent));

/** The distance from which an automatic camera holds a scene's labels as well as its meshes. Each comes with its boxes. */
export function distanceForLabels(
  all: Map<Pinned, HTMLElement[]>,
  lens: Lens,
  { target, distance }: Framing,
): number {
  const labels = [...all.keys()].filter(
    ({ node }) => node.shown && !node.scene?.subjects.axes?.cutsOff(node),
  );
  if (!labels.length) return distance;
  const { scene, viewport } = labels[0].driver!;
  // A picture that is being saved may have another shape than the box.
  const { height } = viewport.box;
  const width = (height * lens.tangents[0]) / lens.tangents[1];
  const rooms = labels.map((label) =>
    all
      .get(label)!
      .map(({ offsetWidth, offsetHeight }) =>
        [(offsetWidth + 2 * GAP) / width, (offsetHeight + 2 * GAP) / height].map((share) =>
          Math.max(LEAST_ROOM, 1 - share),
        ),
      ),
  );
  /** For each label and instance, over time. */
  const needs = labels.map((): number[][] => []);
  sampleMotion(
    scene,
    labels.some(({ node }) => moves(node)),
    () =>
      labels.forEach((label, k) => {
        for (let instance = 0; instance < Math.min(label.node.count, MAX_LABEL_COPIES); instance++) {
          // A copy that is yet to appear has no box to measure.
          const room = rooms[k][instance] ?? rooms[k].at(-1) ?? [1, 1];
          const point = [...worldMatrix(label.node, instance).subarray(12, 15)];
          (needs[k][instance] ??= []).push(distanceToHold(point, target, lens, room));
        }
      }),
  );
  const limit = scene.batches.size ? distance * MAX_RETREAT : Infinity;
  // A label that flies off is held where it starts, and one that is far from all else is let go.
  const held = needs
    .flat()
    .map((overTime) => [Math.max(...overTime), overTime[0]].find((need) => need <= limit) ?? 0);
  return held.reduce((most, need) => Math.max(most, need), distance);
}
