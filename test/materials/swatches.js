import { unit } from '../core/maths.js';
import { hdrFile } from '../looks/hdr.js';
import { glb, list, picture, square, urlOf } from '../models/build.js';
import { at, stage } from '../models/show.js';
import { mount } from '../support/index.js';
import { frameOf } from './brdf.js';
import { nested } from './nested.js';

// A model of flat patches: a row for each material, and a column for each normal.

export const NORMALS = [
  [0, 0, 1],
  [0.2, 0.3, 1],
  [0.7, 0.2, 1],
  [-0.5, 1.2, 1],
  [3, 1, 1],
].map(unit);
export const FRAMES = NORMALS.map((n) => frameOf(n));

const PITCH = 0.2;
const middleOf = (row, column) => [(column - 2) * 3 * PITCH, 1.8 - row * PITCH];

const atCorners = (numbers) => list(numbers.length, [numbers, numbers, numbers, numbers].flat());

/**
 * `texels` has the r g b a numbers of each image, which is one row. Patches lie at 0.25 0.5 in their second set of
 * coordinates. `bare` leaves their tangents out.
 */
export async function swatchModel(flats, { texels = [], bare } = {}) {
  const materials = flats.map(nested);
  const patch = (material, column) => {
    const [tangent, , normal] = FRAMES[column];
    const attributes = { NORMAL: atCorners(normal), TEXCOORD_1: atCorners([0.25, 0.5]) };
    if (!bare) attributes.TANGENT = atCorners([...tangent, 1]);
    return { primitives: [square(PITCH / 2, attributes, { material })] };
  };
  const cells = materials.flatMap((_, row) => NORMALS.map((_, column) => [row, column]));
  const images = await Promise.all(texels.map((row) => picture(row.length / 4, row)));
  return {
    extensionsUsed: [
      'KHR_texture_transform',
      ...new Set(materials.flatMap(({ extensions }) => Object.keys(extensions))),
    ],
    materials,
    meshes: cells.map((cell) => patch(...cell)),
    nodes: cells.map((cell, mesh) => ({ mesh, translation: [...middleOf(...cell), 0] })),
    images: images.map((bufferView) => ({ bufferView, mimeType: 'image/png' })),
    samplers: [{ magFilter: 9728, minFilter: 9728 }],
    textures: images.map((_, source) => ({ source, sampler: 0 })),
  };
}

export const LAMP = [1, 0.7, 2];
export const LAMP_INTENSITY = 0.4;
export const LAMP_LIGHT = {
  lights: `<gl-light position="${LAMP.join(' ')}" intensity="${LAMP_INTENSITY}"></gl-light>`,
  environment: 'none',
};

/** The lighting of a room, from its colour in each direction. */
export function roomLight(room) {
  const [width, height] = [128, 64];
  const file = hdrFile(width, height, (x, y) => {
    const [turn, tilt] = [((x + 0.5) / width - 0.5) * 2 * Math.PI, ((y + 0.5) / height) * Math.PI];
    return room([Math.sin(tilt) * Math.sin(turn), Math.cos(tilt), -Math.sin(tilt) * Math.cos(turn)]);
  });
  return { lights: '', environment: urlOf(file) };
}

/** From so far off, every patch is seen from +z. */
export const showSwatches = (model, { lights, environment }, attributes = '') =>
  mount(
    stage(
      `<gl-mesh src="${urlOf(glb(model))}" ${attributes}></gl-mesh>${lights}`,
      `eye="0 0 5000" tone-mapping="none" environment="${environment}"`,
    ),
  );

export const swatchAt = (scene, row, column) => at(scene, ...middleOf(row, column));
