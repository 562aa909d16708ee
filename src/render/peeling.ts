import { DepthArray } from '../gl/depth-array.js';
import type { Program } from '../gl/program.js';
import { blended } from './blending.js';
import type { Frame } from './frame.js';
import { startPrograms, submit } from './pass.js';
import { PEEL, SLAB, type Boundary } from './peel-chunks.js';
import type { Draw } from './queue.js';
import { byBatch } from './regroup.js';
import type { ShaderChunk } from './shader-chunk.js';

// Depth peeling. WebGL cannot read a multisampled depth buffer, so only depths are peeled, at the centres of pixels
// and from near to far. They cut each line of sight into slabs, one for each layer. The colours are then drawn slab
// by slab, from far to near, straight into the antialiased picture.

/**
 * An outline that misses a pixel's centre is no layer there. Before and behind the first layer, where that would show,
 * it has a slab of its own. The last slab takes all the deeper layers too, in their sorted order.
 */
// prettier-ignore
const BOUNDARIES: Boundary[] = [[-1, 0], [0, 1], [1, -1], [1, 1], [2, 0], [3, 0], [4, 0], [5, 0]];
const BEHIND_ALL: Boundary = [-1, 1];

/** How many layers are ordered pixel by pixel. */
export const MAX_LAYERS = 6;

interface Layers {
  /** How many this picture needs. */
  layers: number;
  /** How many the same instances could need, so that no texture is made again as they move. */
  room: number;
}

const passWith = (frame: Frame, chunk: ShaderChunk, bindDraw?: ShaderChunk['bindDraw']): Frame => ({
  ...frame,
  depthOnly: chunk === PEEL,
  inSlabs: chunk === SLAB,
  chunks: [...frame.chunks, bindDraw ? { ...chunk, bindDraw } : chunk],
});

/** Starts the programs that peeling these runs would need. */
export function startPeeling(frame: Frame, runs: Draw[]): void {
  const batches = new Set(runs.map(({ batch }) => batch));
  for (const chunk of [PEEL, SLAB]) startPrograms(passWith(frame, chunk), batches);
}

/** Draws sorted runs of instances in the order of depth at each pixel. Returns the number of draw calls. */
export function peel(
  frame: Frame,
  runs: Draw[],
  { layers, room }: Layers,
  framebuffer: WebGLFramebuffer | null,
  submitSlab: typeof submit,
): number {
  if (layers < 2) {
    const draws = blended(byBatch(runs));
    submitSlab(frame, draws);
    return draws.length;
  }
  const { gpu, width, height, camera } = frame;
  const { gl } = gpu;
  // A layer is drawn while the one before is read, so they lie in two textures by turns.
  const depths = [0, 1].map((odd) => {
    const count = (room + 1 - odd) >> 1;
    return gpu.use(
      `peeled ${width} ${height} ${odd} ${count}`,
      () => new DepthArray(gpu, [width, height], count),
    );
  });
  const bind = (program: Program, name: string, layer: number): void =>
    program.setTexture(name, depths[layer & 1].texture, null, gl.TEXTURE_2D_ARRAY);
  // The sorted order can take a draw call for each instance.
  const groups = byBatch(runs);

  let layer = 0;
  const depthPass = passWith(frame, PEEL, (program) => {
    bind(program, 'uPeeled', layer - 1);
    program.set('uLayer', [(layer - 1) >> 1]);
  });
  for (; layer < layers; layer++) {
    depths[layer & 1].begin(layer >> 1);
    submit(depthPass, groups);
  }

  const { projection } = camera;
  const pixel = 1 / Math.abs(projection[5]) / height;
  const pixelDepth = projection[11] ? [2 * pixel, (projection[10] - 1) * pixel] : [0, projection[10] * pixel];
  const boundaries = [...BOUNDARIES.filter(([before]) => before < layers), BEHIND_ALL];
  const colorPass = passWith(frame, SLAB, (program, _, { batch }) => {
    bind(program, 'uEven', 0);
    bind(program, 'uOdd', 1);
    program.set('uSlab', boundaries.slice(-2).flat());
    program.set('uPixelDepth', [...pixelDepth, +(batch.material.blend !== 'add'), +batch.isGlass]);
  });
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  let drawCalls = layers * groups.length;
  for (let draws = blended(runs, true); boundaries.length > 1; boundaries.pop(), draws = blended(groups)) {
    submitSlab(colorPass, draws);
    drawCalls += draws.length;
  }
  return drawCalls;
}
