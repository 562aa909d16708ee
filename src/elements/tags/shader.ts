import { PRIMITIVES } from '../../scene/dirty.js';
import { ShaderNode } from '../../scene/nodes.js';
import { keyword, text } from '../../values/kinds.js';
import { attribute } from '../attribute.js';
import { downloadEarly } from '../loader.js';
import { GlMember } from '../member.js';
import type { SubjectName } from '../slots.js';

/**
 * Own GLSL for the mesh around it or, with `as="effect"`, for the whole picture.
 * An attribute with a uniform's name sets that uniform.
 *
 * @tag gl-shader
 */
export class GlShader extends GlMember {
  /** @internal */
  static override subject: SubjectName = 'customShaders';
  /** @internal */
  static override dressesMesh = true;
  /** @internal */
  static override nodeType = ShaderNode;
  /** @internal */
  declare readonly node: ShaderNode;

  /** The URL or `#id` of the vertex shader, in place of a `<script type="x-shader/x-vertex">` child. */
  @attribute(text, undefined, { dirty: PRIMITIVES }) declare vertex?: string;
  /** The URL or `#id` of the fragment shader, in place of a `<script type="x-shader/x-fragment">` child. */
  @attribute(text, undefined, { dirty: PRIMITIVES }) declare fragment?: string;
  /** `effect` makes it a post effect of the scene. */
  @attribute(keyword('material effect'), 'material', {
    dirty: PRIMITIVES,
    needs: (role) => role === 'effect' && ['post'],
  })
  declare as: string;

  /** @internal */
  override applied(name: string): void {
    if (name === 'vertex' || name === 'fragment')
      downloadEarly(this, 'customShaders', () => this.node.values[name]);
  }
}
