import { DepthArray } from '../../gl/depth-array.js';
import type { Gpu } from '../../gl/gpu.js';
import type { Batch } from '../../scene/batch.js';
import type { Frame } from '../frame.js';
import { drawPass } from '../pass.js';
import type { ShaderChunk } from '../shader-chunk.js';
import { casts, letsLightThrough } from './casters.js';
import type { ShadowMap } from './layout.js';

/** A caster sinks by its slope over this many texels. The receiver's lift makes up the rest of the filter's reach. */
const SLOPE_BIAS = 1.5;

const SOLID: ShaderChunk = { start: 'return;' };

/** What lets light through fills that share of each 2 × 2 texels, which the filter then evens out. */
const DITHERED: ShaderChunk = {
  shade: /* glsl */ `
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    if (base.a * 4. < float((cell.x ^ cell.y) * 2 + cell.y) + .5) discard;`,
};

/** All shadow maps of a view. */
export class DepthMaps extends DepthArray {
  /** What each layer holds. */
  private readonly states: string[] = [];

  constructor(
    gpu: Gpu,
    private readonly side: number,
    layers: number,
  ) {
    super(gpu, [side, side], layers, true);
  }

  /** Draws a map, unless its layer already holds this state of the scene from this camera. */
  update(frame: Frame, { camera, layer }: ShadowMap, idle: Set<Batch>, contentState: string): void {
    const state = `${contentState} ${camera.viewProjection}`;
    if (this.states[layer] === state) return;
    const { gl } = frame.gpu;
    this.begin(layer);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(SLOPE_BIAS, 8);
    try {
      for (const chunk of [SOLID, DITHERED])
        drawPass({
          ...frame,
          camera,
          width: this.side,
          height: this.side,
          depthOnly: true,
          unlayered: true,
          chunks: [chunk],
          filter: (batch) =>
            casts(batch) && !idle.has(batch) && letsLightThrough(batch) === (chunk === DITHERED),
        });
    } finally {
      gl.disable(gl.POLYGON_OFFSET_FILL);
    }
    this.states[layer] = frame.gpu.awaited.size ? '' : state;
  }
}
