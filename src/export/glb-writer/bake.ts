import { subjects } from '../../elements/subjects.js';
import { TRIANGLE_STRIP } from '../../geometry/geometry.js';
import { useTarget } from '../../gl/target.js';
import { boundsOf } from '../../math/bounds.js';
import { IDENTITY } from '../../math/matrices.js';
import type { Frame, RenderView } from '../../render/frame.js';
import { submit } from '../../render/pass.js';
import { Batch } from '../../scene/batch.js';
import type { Material } from '../../scene/material.js';
import type { TextureBinding } from '../../scene/texture.js';
import { presentGpu } from '../../stage/context.js';
import { stageGpu } from '../../stage/loop.js';

/** One image that some textures come to. */
interface Baking {
  material: Material;
  textures: TextureBinding[];
  /** GLSL for a pixel of the image, from the standard shader's variables. */
  pixel: string;
  /** The texture coordinates at its bottom left, bottom right, top left and top right. */
  uvs: number[];
  width: number;
  height: number;
}

const CORNERS = Float32Array.of(-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0);
const KEEP_EVERY_PIXEL = [-1, 0];

/** A white square that fills the picture. */
function squareFor({ material, textures, uvs }: Baking): Batch {
  const lists = { positions: CORNERS, uvs: Float32Array.from(uvs), uvs2: Float32Array.from(uvs) };
  const batch = new Batch(
    { mode: TRIANGLE_STRIP, ...lists, bounds: boundsOf(CORNERS) },
    {
      ...material,
      textures: textures.map((binding) => ({ ...binding, unitOf: undefined })),
      shading: 'unlit',
      side: 'front',
      clockwise: false,
      alphaMode: 'blend',
      depthTest: false,
      deformation: undefined,
      customShader: undefined,
      clip: undefined,
    },
  );
  const { instances } = batch;
  instances.reserve(0, (batch.count = 1));
  instances.matrices.data.set(IDENTITY);
  for (const field of ['color', 'emissive', 'specular'] as const)
    instances.write(field, 0, 1, [1, 1, 1, 1], 0);
  return batch;
}

/** Has the standard shader combine textures as it does on their mesh, whatever they come from. */
export function bake(view: RenderView, baking: Baking): ImageData {
  const { width, height, pixel } = baking;
  const gpu = stageGpu();
  const pixels = new Uint8ClampedArray(width * height * 4);
  if (gpu) {
    const { gl, awaited } = gpu;
    const batch = squareFor(baking);
    const frame: Frame = {
      ...view,
      gpu,
      width,
      height,
      camera: {
        ...view.camera,
        eye: [0, 0, 1],
        view: IDENTITY,
        projection: IDENTITY,
        viewProjection: IDENTITY,
        mirrored: false,
      },
      lights: [],
      subjects: {},
      chunks: [{ output: `pixel=${pixel};` }],
    };
    do {
      gpu.beginFrame();
      subjects.liveTextures?.update(gpu, view.scene);
      useTarget(gpu, 'baked', width, height, { color: gl.RGBA8 }).bind();
      submit(frame, [{ batch, instances: batch.instances, first: 0, count: 1, alphaTest: KEEP_EVERY_PIXEL }]);
      for (const program of awaited) program.finish();
    } while (awaited.size);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }
  if (!presentGpu()) throw new Error('Textures cannot be saved without a WebGL2 context. Try again.');
  const image = new ImageData(width, height);
  for (let row = 0, step = width * 4; row < height; row++)
    image.data.set(pixels.subarray(row * step, (row + 1) * step), (height - 1 - row) * step);
  return image;
}
