import { GlCopied } from '../copied.js';
import type { SubjectName } from '../slots.js';

/**
 * Pins its HTML children to a point in the scene, dimmed when something covers it.
 *
 * @tag gl-label
 * @csspart copy - Each copy, where it has them. It inherits all the label's styles.
 * @csspart output - What stands for a `<gl-output>` in a copy.
 * @cssprop --gl-covered-opacity - Its opacity while something covers its point (0.35).
 * @cssprop --gl-backdrop - The colour behind it where it lies over a picture.
 */
export class GlLabel extends GlCopied {
  /** @internal */
  static override subject: SubjectName = 'label';
}
