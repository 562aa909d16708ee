import { MATERIAL_DATA, TRANSFORM } from '../../scene/dirty.js';
import type { SceneNode } from '../../scene/node.js';
import { MeshNode, type ViewNode } from '../../scene/nodes.js';
import { color, keyword, keywords, number, text, toggle, vector } from '../../values/kinds.js';
import { stepSize } from '../../values/numeric.js';
import { space } from '../../values/space.js';
import type { Numeric } from '../../values/value.js';
import { attribute, type NumberInput, type SwitchInput, type VectorInput } from '../attribute.js';
import { GlCopied } from '../copied.js';
import { announceValue } from '../find-input.js';
import { GlInstrument } from '../instrument.js';
import type { Cause } from '../markup.js';
import { sliderRange, type SliderNode } from '../slider-range.js';
import type { SubjectName } from '../slots.js';
import { GlViewer, overlaysFor } from '../viewer.js';
import { GlMesh } from './mesh.js';

// These tags are only declared here. What each does is a subject, which loads when the tag is first used.

/**
 * Another canvas on a scene, anywhere on the page. Camera attributes that are left out are the scene's.
 *
 * @tag gl-view
 * @fires gl-frame - A picture was drawn.
 * @fires gl-camera - The reader moved the camera.
 * @csspart canvas - The picture.
 */
export class GlView extends GlViewer {
  /** @internal */
  static override subject: SubjectName = 'view';
  /** @internal */
  declare readonly node: ViewNode & {
    values: { for?: string | null; space?: Numeric | null; subject?: string | null };
  };

  /** The id of the `<gl-scene>`. It may be left out inside a scene, or beside the only one in a figure. */
  @attribute(text) declare for?: string;
  /** Helpers. `frustum` draws the scene's own camera. */
  @attribute(keywords('frustum stats axes grid lights'), undefined, { needs: overlaysFor })
  declare show?: string;
  /** `object`, `world`, `view` or `ndc`, or a number from 0 to 3 that morphs between them. */
  @attribute(space) declare space?: NumberInput;
  /** The id of the mesh whose object space is shown: the first one, unless set. */
  @attribute(text) declare subject?: string;

  override connectedCallback(): void {
    super.connectedCallback();
    this.join(true);
  }
}

export type MatrixName = 'model' | 'view' | 'projection' | 'model-view' | 'mvp' | 'normal';

/**
 * A live matrix, laid out as in a maths book.
 *
 * @tag gl-matrix
 * @csspart panel - The box around it all.
 * @csspart name - The symbol before the equals sign.
 * @csspart matrix - Each matrix, with its brackets.
 * @csspart result - The matrix that was asked for.
 * @csspart factor - Each matrix of `steps`.
 * @csspart caption - The words under a factor.
 * @csspart number - Each entry.
 * @cssprop --gl-zero-opacity - How strongly zeros show (0.62).
 * @cssprop --gl-backdrop - The colour behind it where it lies over a picture.
 */
export class GlMatrix extends GlInstrument {
  /** @internal */
  static override subject: SubjectName = 'matrix';
  /** @internal */
  declare readonly node: SceneNode & { values: { for?: string | null; show: MatrixName; steps: boolean } };

  /** The id of a mesh, group, scene or view. */
  @attribute(text) declare for?: string;
  /** Which matrix. For a scene or view it is `view` unless set. */
  @attribute(keyword('model view projection model-view mvp normal'), 'model') declare show: string;
  /** Shows it as the product of its factors. */
  @attribute(toggle, false) declare steps: SwitchInput;
}

/**
 * Follows one point of a mesh through every space to its pixel.
 *
 * @tag gl-probe
 * @csspart panel - The box around it all.
 * @csspart spaces - The table of coordinates.
 * @csspart lighting - The table of vectors and terms.
 * @csspart name - The heading of each row.
 * @csspart caption - The words under a heading.
 * @csspart number - Each number.
 * @csspart swatch - The samples of colour.
 * @csspart note - What is said when the point is clipped, or the canvas shows something else.
 * @cssprop --gl-rule-color - The colour of the tables' lines.
 * @cssprop --gl-backdrop - The colour behind it where it lies over a picture.
 */
export class GlProbe extends GlInstrument {
  /** @internal */
  static override subject: SubjectName = 'probe';
  /** @internal */
  declare readonly node: SceneNode & { values: { for?: string | null; point: Numeric; lighting: boolean } };

  /** The id of the mesh. */
  @attribute(text) declare for?: string;
  /** The point, in the mesh's object space. */
  @attribute(vector(3), '0 0 0') declare point: VectorInput;
  /** Draws n, l, v and h there, and lists each term of the lighting. */
  @attribute(toggle, false) declare lighting: SwitchInput;
}

/**
 * A labelled range input with its value, for pages that cannot hold an `<input>`.
 *
 * @tag gl-slider
 * @fires input - The reader moved it.
 * @fires change - The reader let go of it.
 * @csspart panel - The box around it all.
 * @csspart label - Its label.
 * @csspart input - The range input.
 * @csspart value - The number beside it.
 * @cssprop --gl-accent - The colour of its thumb and track.
 * @cssprop --gl-label-width - The least width of its label, which lines sliders up (4em).
 * @cssprop --gl-slider-width - Its greatest width (28em).
 * @cssprop --gl-backdrop - The colour behind it where it lies over a picture.
 */
export class GlSlider extends GlInstrument {
  /** @internal */
  static override subject: SubjectName = 'slider';
  /** @internal */
  declare readonly node: SliderNode;

  /** What formulas call it. */
  @attribute(text) declare name?: string;
  /** The least value. */
  @attribute(number, 0) declare min: NumberInput;
  /** The greatest value. */
  @attribute(number, 1) declare max: NumberInput;
  /** The size of a step. Unless set, it is a power of ten that gives 50 to 500 steps. */
  @attribute(stepSize) declare step?: NumberInput;
  /** Its value. It starts in the middle unless set. As on a range input, the property reads as where its thumb is. */
  @attribute(number, undefined, {
    current: ({ node, markup }) => (markup.live ? sliderRange(node as SliderNode).value : undefined),
  })
  declare value?: NumberInput;
  /** The text beside it, in place of its name. */
  @attribute(text) declare label?: string;

  /** @internal Formulas hear of a value that a script sets. */
  override applied(_name: string, cause: Cause): void {
    if (cause !== 'move') announceValue(this);
  }
}

/**
 * A vector, drawn as an arrow.
 *
 * @tag gl-arrow
 */
export class GlArrow extends GlCopied {
  /** @internal */
  static override nodeType = MeshNode;
  /** @internal */
  declare readonly node: MeshNode;
  /** @internal */
  static override drawnAs = GlMesh;
  /** @internal */
  static override subject: SubjectName = 'arrow';

  /** Its tail. */
  @attribute(vector(3), '0 0 0', { dirty: TRANSFORM }) declare from: VectorInput;
  /** Its tip. */
  @attribute(vector(3), '0 1 0', { dirty: TRANSFORM }) declare to: VectorInput;
  /** Half the thickness of its shaft. Unless set, it grows slowly with the length. */
  @attribute(number, undefined, { dirty: TRANSFORM }) declare radius?: NumberInput;
  /** Its colour. */
  @attribute(color, '#e8590c', { dirty: MATERIAL_DATA }) declare color: VectorInput;

  constructor() {
    super();
    // It draws nothing until its subject has come.
    this.node.ownSource = { build: () => [] };
  }
}
