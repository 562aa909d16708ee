import { COPIES } from '../scene/dirty.js';
import type { TransformNode } from '../scene/nodes.js';
import type { CopiedValues } from '../scene/values.js';
import { grid, indexNames } from '../values/kinds.js';
import { attribute, type VectorInput } from './attribute.js';
import { GlTransformed } from './transformed.js';

/** A tag that can have copies. */
export class GlCopied extends GlTransformed {
  /** @internal */
  declare readonly node: TransformNode & { values: CopiedValues };

  /** That many copies, or with several numbers a grid of them. Formulas see `i` and `n`. */
  @attribute(grid, 1, { dirty: COPIES }) declare count: VectorInput;
  /** A name for each number of `count`. Formulas here and in the tags inside see the copy's indices by them. */
  @attribute(indexNames, undefined, { dirty: COPIES }) declare index?: string;
}
