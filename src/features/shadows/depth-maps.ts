import type { Gl, Resource } from '../../gl/gpu.js';
import { setState } from '../../gl/state.js';
import type { Frame, ShaderPart } from '../../render/frame.js';
import { drawPass } from '../../render/pass.js';
import type { Batch } from '../../scene/batch.js';
import { casts } from './bodies.js';
import type { ShadowMap } from './layout.js';

/** A caster sinks by its slope over this many texels. The receiver's lift makes up the rest of the filter's reach. */
const SLOPE_BIAS = 1.5;

/** Coplanar meshes are not pulled apart here: they must not shade each other. */
const UNLIFTED = 'gl_Position=uClip*fromEye;';

const SOLID: ShaderPart = { id: 'solid caster', project: UNLIFTED, start: 'return;' };

/** What lets light through fills that share of each 2 × 2 texels, which the filter then evens out. */
const SHEER: ShaderPart = {
  id: 'sheer caster',
  project: UNLIFTED,
  shade: /* glsl */ `
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    if (base.a * 4. < float((cell.x ^ cell.y) * 2 + cell.y) + .5) discard;`,
};

/** Whether some of a batch may let light through. */
const isSheer = ({ material: { alpha, layers }, geometry, mixed }: Batch, { pictures }: Frame): boolean =>
  alpha !== 'opaque' &&
  (mixed ||
    !!alpha ||
    !!geometry.translucent ||
    layers.some(({ role, picture }) => role === 'opacity' || pictures.get(picture)?.translucent));

/** What casters look like apart from their meshes: a live or sliding picture moves holes, and an author's shader moves anything. */
export function liveState(frame: Frame): string {
  let state = '';
  for (const batch of frame.content.batches.values()) {
    const { extras, layers } = batch.material;
    if (extras?.shader) state += `${frame.content.time} ${frame.content.version}`;
    if (layers.length && isSheer(batch, frame))
      state += layers.map(({ picture, node }) => [
        frame.pictures.get(picture)?.version,
        node.timed && frame.content.time,
      ]);
  }
  return state;
}

/** All shadow maps of a view as the layers of one texture, so that they take one texture unit. */
export class DepthMaps implements Resource {
  readonly texture: WebGLTexture;
  private readonly framebuffers: WebGLFramebuffer[];
  /** What each layer holds. */
  private readonly states: string[] = [];

  constructor(
    private readonly gl: Gl,
    private readonly size: number,
    layers: number,
  ) {
    const target = gl.TEXTURE_2D_ARRAY;
    gl.bindTexture(target, (this.texture = gl.createTexture()));
    gl.texStorage3D(target, 1, gl.DEPTH_COMPONENT24, size, size, layers);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.framebuffers = Array.from({ length: layers }, (_, layer) => {
      const framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.texture, 0, layer);
      return framebuffer;
    });
  }

  /** Draws a map, unless its layer already holds this state of the content from this camera. */
  update(frame: Frame, { camera, layer }: ShadowMap, idle: Set<Batch>, contentState: string): void {
    const state = `${contentState} ${camera.clip}`;
    if (this.states[layer] === state) return;
    const { gl, size } = this;
    const framebuffer = this.framebuffers[layer];
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, size, size);
    setState(frame.gpu, { depthWrite: true });
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(SLOPE_BIAS, 8);
    try {
      for (const part of [SOLID, SHEER])
        drawPass({
          ...frame,
          camera,
          framebuffer,
          width: size,
          height: size,
          depthOnly: true,
          uncut: false,
          shaderParts: [part],
          filter: (batch) => casts(batch) && !idle.has(batch) && isSheer(batch, frame) === (part === SHEER),
        });
    } finally {
      gl.disable(gl.POLYGON_OFFSET_FILL);
    }
    this.states[layer] = state;
  }

  dispose(): void {
    for (const framebuffer of this.framebuffers) this.gl.deleteFramebuffer(framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}
