import type { Viewport } from '../elements/viewport.js';
import { emptyBox, growBox, type Box } from '../math/bounds.js';
import { reaches } from '../scene/framing.js';
import type { Scene } from '../scene/scene.js';

/** Uses that follow each other within this time are one gesture, for which content that moves is measured once. */
export const GESTURE_MS = 500;

/** Whether a view shows its scene's camera, or another space, from outside. */
export const looksFromOutside = ({ element: { node } }: Viewport): boolean =>
  !!(Reflect.get(node.values, 'space') || node.values.show?.includes('frustum'));

/** The box that the reader is kept near. */
export class Content {
  private known?: { scene: Scene; layout: number; meshVersion: number; box: number[] };
  private usedAt = -Infinity;

  constructor(private readonly viewport: Viewport) {}

  /** It holds the author's own target too. `distance` is that of the author's eye. */
  boxWith(target: number[], distance: number): Box {
    const box = emptyBox();
    if (looksFromOutside(this.viewport)) growBox(box, target, distance / 4);
    else {
      const measured = this.measure();
      for (const point of measured[0] <= measured[3] ? [measured, measured.slice(3), target] : [target])
        growBox(box, point, 0);
    }
    return box;
  }

  private measure(): number[] {
    const { scene } = this.viewport.driver!;
    const { known } = this;
    const isNewGesture = performance.now() - this.usedAt > GESTURE_MS;
    const isSameContent = known?.scene === scene && known.layout === scene.layout;
    if (!isSameContent || (isNewGesture && known.meshVersion !== scene.meshVersion)) {
      const [box] = reaches(scene);
      this.known = { scene, layout: scene.layout, meshVersion: scene.meshVersion, box };
    }
    this.usedAt = performance.now();
    return this.known!.box;
  }
}

export const radiusOf = (box: Box): number => Math.hypot(...[0, 1, 2].map((k) => box[k + 3] - box[k])) / 2;

/** How many times `way` a line from a point goes before it leaves a box for good. It is 0 if the line misses the box. */
export function exitOf(box: Box, from: number[], way: number[]): number {
  const crossings = from.map((part, k) => [box[k], box[k + 3]].map((side) => (side - part) / way[k] || 0));
  const exit = Math.min(...crossings.map((pair) => Math.max(...pair)));
  return exit >= Math.max(...crossings.map((pair) => Math.min(...pair))) ? exit : 0;
}
