// A stack of balls, each with one of glTF's material extensions.
import { NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsIridescence,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
} from '@gltf-transform/extensions';
import { SphereGeometry } from 'three';
import { newModel } from './parts.js';

const { gltf, accessor, paint, pivot } = newModel();
const extended = (material, extension) => material.setExtension(extension.extensionName, extension);

const coat = gltf.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatFactor(1);
const velvet = gltf
  .createExtension(KHRMaterialsSheen)
  .createSheen()
  .setSheenColorFactor([1, 0.35, 0.5])
  .setSheenRoughnessFactor(0.55);
const film = gltf
  .createExtension(KHRMaterialsIridescence)
  .createIridescence()
  .setIridescenceFactor(1)
  .setIridescenceIOR(1.6)
  .setIridescenceThicknessMaximum(420);
const grooves = gltf
  .createExtension(KHRMaterialsAnisotropy)
  .createAnisotropy()
  .setAnisotropyStrength(0.7)
  .setAnisotropyRotation(Math.PI / 2);
const lustre = gltf
  .createExtension(KHRMaterialsSpecular)
  .createSpecular()
  .setSpecularColorFactor([9, 6, 1.5]);

const MATERIALS = [
  extended(paint(0x1646b4, 0.7, 0.55), coat),
  extended(paint(0x4a0618, 0, 1), velvet),
  extended(paint(0xb0b0b0, 1, 0.2), film),
  extended(paint(0xd8d8dc, 1, 0.3), grooves),
  extended(paint(0x0b5040, 0, 0.3), lustre),
];

const sphere = new SphereGeometry(0.5, 40, 20);
sphere.computeTangents();
const { position, normal, tangent } = sphere.attributes;
const ball = gltf
  .createPrimitive()
  .setAttribute('POSITION', accessor('VEC3', [...position.array]))
  .setAttribute('NORMAL', accessor('VEC3', [...normal.array]))
  // The seam's last vertices at the poles are in no triangle, and so got no tangent.
  .setAttribute(
    'TANGENT',
    accessor(
      'VEC4',
      Array.from({ length: tangent.count }, (_, k) =>
        tangent.getW(k) ? [...tangent.array.subarray(4 * k, 4 * k + 4)] : [1, 0, 0, 1],
      ),
    ),
  )
  .setIndices(accessor('SCALAR', [...sphere.index.array], Uint16Array));

const scene = gltf.createScene('Finishes');
MATERIALS.forEach((material, k) =>
  pivot(scene, '', k < 2 ? [k - 0.5, Math.sqrt(0.75), 0] : [k - 3, 0, 0]).setMesh(
    gltf.createMesh().addPrimitive(ball.clone().setMaterial(material)),
  ),
);

export const finishes = await new NodeIO().registerExtensions(ALL_EXTENSIONS).writeBinary(gltf);
