import type { GlViewer } from '../elements/viewer.js';
import { RADIANS } from '../math/rotation.js';
import { fault } from '../problems/fault.js';
import type { ViewNode } from '../scene/nodes.js';
import { numbers } from '../scene/read.js';

/** The least and the greatest. */
export type Range = [number, number];

const NAMES = ['distanceRange', 'tiltRange', 'turnRange'] as const;

export const hasRanges = ({ values }: ViewNode): boolean => NAMES.some((name) => values[name]);

/** A range that holds a value too. The author's own view is always within reach. */
export const including = ([least, most]: Range, value: number): Range => [
  Math.min(least, value),
  Math.max(most, value),
];

/** The author's `distance-range`. Looking around has no use for one. */
export function distanceRange(node: ViewNode): Range | undefined {
  const [least, most] = numbers(node, 'distanceRange') ?? [];
  if (least <= most && most > 0 && node.values.controls !== 'look') return [least, most];
}

/** The author's range for one angle of a bearing. A reader who looks up and right has the eye below and left of the target. */
export function angleRange(node: ViewNode, name: 'tiltRange' | 'turnRange'): Range | undefined {
  const [least, most] = numbers(node, name)?.map((degrees) => degrees * RADIANS) ?? [];
  if (!(least <= most) || (name === 'turnRange' && most - least >= 2 * Math.PI)) return;
  return node.values.controls === 'look' ? [-most, -least] : [least, most];
}

/** Formulas may cross for a moment. Plain numbers that do are a mistake. */
export function checkRanges(tag: GlViewer): void {
  for (const name of NAMES) {
    const range = tag.node.values[name];
    const [least, most] = Array.isArray(range) ? range : [];
    const isEmpty = least > most || (name === 'distanceRange' && most <= 0);
    tag.report(`${name} order`, isEmpty && fault('empty-camera-range', name));
  }
}
