import { COPIES } from '../scene/dirty.js';
import type { TransformNode } from '../scene/nodes.js';
import type { CopiedValues } from '../scene/values.js';
import { grid, indexNames, tableSource } from '../values/kinds.js';
import { attribute, type VectorInput } from './attribute.js';
import { downloadEarly } from './loader.js';
import type { Cause } from './markup.js';
import { GlTransformed } from './transformed.js';

/** A tag that can have copies. */
export class GlCopied extends GlTransformed {
  /** @internal */
  declare readonly node: TransformNode & { values: CopiedValues };

  /** @internal Rises whenever `data` is set, since the same array may hold other rows. */
  declare dataVersion?: number;

  /** That many copies, or with several numbers a grid of them. Formulas see `i` and `n`. */
  @attribute(grid, 1, { dirty: COPIES, outer: true }) declare count: VectorInput;
  /** A name for each number of `count`. Formulas here and in the tags inside see the copy's indices by them. */
  @attribute(indexNames, undefined, { dirty: COPIES }) declare index?: string;
  /**
   * One copy for each row of a CSV or TSV file, or of the `<table>` or `<pre>` with this `#id`. Formulas see the
   * columns. The property also takes an array of objects, or an object of arrays.
   */
  @attribute(tableSource, undefined, { dirty: COPIES, needs: 'tables' }) declare data?: string | object;

  /** @internal */
  override applied(name: string, cause: Cause): void {
    if (name !== 'data') return;
    if (cause === 'author') this.dataVersion = (this.dataVersion ?? 0) + 1;
    const { values } = this.node;
    downloadEarly(this, 'tables', () => (typeof values.data === 'string' ? values.data : undefined));
  }
}
