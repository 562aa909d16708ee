import { nearOrigin } from '../../math/far.js';
import { fault } from '../../problems/fault.js';
import { batchGeometries, pointCloud } from './geometry.js';
import { loadMaterials } from './materials.js';
import { ObjReader } from './read.js';
import { partTwins } from './twins.js';
import type { Parser } from '../services.js';
import { buildModel } from '../shared/build.js';

/** Wavefront OBJ, with its MTL files. Faces that share a material become one primitive. */
export const parse: Parser['parse'] = async (bytes, { readSideFile }) => {
  const file = new ObjReader(bytes);
  const { batches, libraries, faults } = file;
  if (file.freeForm) {
    if (!batches.size) throw fault('obj-free-form');
    faults.push(fault('obj-free-form'));
  }
  const { positions, origin } = nearOrigin(file.positions.view());
  if (!batches.size) {
    // A scan may well be points alone, but they would have no texture coordinates.
    faults.push(fault(file.uvs.length ? 'obj-faces-missing' : 'obj-points-only'));
    return buildModel('OBJ', [{ geometry: pointCloud(file, positions) }], faults, [], origin);
  }
  const all = [...batches.values()];
  // With one material and no texture, the two sides of a face look the same.
  const parts = all.length > 1 || file.uvs.length ? partTwins(all, positions) : all;
  const geometries = batchGeometries(file, parts, positions);
  const names = parts.map(({ material }) => material);
  const { materials, images } = await loadMaterials(names, [...libraries], readSideFile, faults);
  const primitives = geometries.map((geometry, i) => ({
    geometry,
    material: materials[i],
    oneSided: parts[i].oneSided,
  }));
  return buildModel('OBJ', primitives, faults, images, origin);
};
