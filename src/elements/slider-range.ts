import { clamp } from '../math/vectors.js';
import type { SceneNode } from '../scene/node.js';
import { scalar } from '../scene/read.js';
import type { Numeric } from '../values/value.js';

export interface SliderValues {
  name?: string | null;
  min: Numeric;
  max: Numeric;
  step?: Numeric | null;
  value?: Numeric | null;
  label?: string | null;
}

export type SliderNode = SceneNode & { values: SliderValues };

/** A slider's ends, and its value between them. They follow from its attributes, before its own code has loaded. */
export function sliderRange(node: SliderNode): { min: number; max: number; value: number } {
  const min = scalar(node, 'min');
  const max = scalar(node, 'max');
  return { min, max, value: clamp(scalar(node, 'value') ?? (min + max) / 2, min, max) };
}
