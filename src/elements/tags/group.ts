import { GroupNode } from '../../scene/nodes.js';
import type { Cut } from '../../values/equation.js';
import { inequalities, text } from '../../values/kinds.js';
import { attribute } from '../attribute.js';
import { GlCopied } from '../copied.js';

/**
 * Passes its transform and its copies down to the tags inside it. No other tag does.
 *
 * @tag gl-group
 */
export class GlGroup extends GlCopied {
  /** @internal */
  static override nodeType = GroupNode;
  /** @internal */
  declare readonly node: GroupNode & { values: { src?: string | null; cut?: Cut | null } };

  /** `#id` of another group or of a `<template>`, whose content it draws too, live. */
  @attribute(text, undefined, { needs: 'reuse' }) declare src?: string;
  /** Removes from its meshes the part where a linear inequality holds, such as `x > 0`, in its parent's space. */
  @attribute(inequalities, undefined, { needs: 'cuts' }) declare cut?: string;
}
