import { SphereGeometry } from 'three';
import { nested } from '../test/materials/nested.js';
import { glb, list } from '../test/models/build.js';

// A model with a ball for each material, in a grid that faces +z.

const PLASTIC = { baseColorFactor: [0.5, 0.06, 0.04], metallicFactor: 0, roughnessFactor: 0.4 };
const METAL = { baseColorFactor: [0.9, 0.65, 0.3], metallicFactor: 1, roughnessFactor: 0.3 };
const CLOTH = { baseColorFactor: [0.03, 0.04, 0.2], metallicFactor: 0, roughnessFactor: 0.9 };

export const MATERIALS = {
  plastic: PLASTIC,
  metal: METAL,
  'fully rough white metal': { ...METAL, baseColorFactor: [1, 1, 1], roughnessFactor: 1 },
  'fully rough gold': { ...METAL, roughnessFactor: 1 },
  'ior 2.4': { ...PLASTIC, ior: 2.4 },
  specular: { ...PLASTIC, specularFactor: 0.5, specularColorFactor: [1, 0.6, 0.2] },
  'specular colour of 8': { ...PLASTIC, specularColorFactor: [0.5, 3, 8] },
  clearcoat: { ...PLASTIC, roughnessFactor: 0.8, clearcoatFactor: 1 },
  'rough clearcoat on metal': { ...METAL, clearcoatFactor: 1, clearcoatRoughnessFactor: 0.4 },
  'sheen, roughness 0.3': { ...CLOTH, sheenColorFactor: [0.9, 0.5, 0.8], sheenRoughnessFactor: 0.3 },
  'sheen, roughness 0.5': { ...CLOTH, sheenColorFactor: [0.9, 0.5, 0.8], sheenRoughnessFactor: 0.5 },
  'sheen, roughness 1': { ...CLOTH, sheenColorFactor: [0.9, 0.5, 0.8], sheenRoughnessFactor: 1 },
  'iridescent plastic': {
    ...PLASTIC,
    baseColorFactor: [0.05, 0.05, 0.05],
    iridescenceFactor: 1,
    iridescenceIor: 1.8,
  },
  'iridescent metal': { ...METAL, baseColorFactor: [0.5, 0.5, 0.5], iridescenceFactor: 1 },
  anisotropy: { ...METAL, anisotropyStrength: 0.8 },
  'anisotropy, turned': { ...METAL, anisotropyStrength: 0.6, anisotropyRotation: 1 },
};

const GLASS = { metallicFactor: 0, roughnessFactor: 0, transmissionFactor: 1 };
const SOLID = { ...GLASS, thicknessFactor: 0.9 };

export const GLASSES = {
  clear: GLASS,
  tinted: { ...GLASS, baseColorFactor: [0.3, 0.8, 0.5] },
  'transmission 0.5': { ...GLASS, transmissionFactor: 0.5 },
  'roughness 0.25': { ...GLASS, roughnessFactor: 0.25 },
  'roughness 0.5': { ...GLASS, roughnessFactor: 0.5 },
  'roughness 1': { ...GLASS, roughnessFactor: 1 },
  volume: SOLID,
  attenuation: { ...SOLID, attenuationColor: [0.9, 0.4, 0.1], attenuationDistance: 0.7 },
  dispersion: { ...SOLID, ior: 2, dispersion: 5 },
};

const COLUMNS = 4;
export const RADIUS = 0.46;

export const centreOf = (index) => [(index % COLUMNS) - 1.5, 1.5 - Math.floor(index / COLUMNS), 0];

const sphere = () => new SphereGeometry(RADIUS, 64, 32);
export const ballsVertices = () => Object.keys(MATERIALS).length * sphere().index.count;

export function ballsFile(named) {
  const ball = sphere();
  ball.computeTangents();
  const { position, normal, tangent } = ball.attributes;
  const materials = Object.values(named).map(nested);
  const attributes = { POSITION: 0, NORMAL: 1, TANGENT: 2 };
  const bounds = { min: [-RADIUS, -RADIUS, -RADIUS], max: [RADIUS, RADIUS, RADIUS] };
  return glb({
    // All meshes share these, which come first and so are accessors 0 to 3.
    extras: [
      list(3, position.array, bounds),
      list(3, normal.array),
      list(4, tangent.array),
      list(1, ball.index.array),
    ],
    extensionsUsed: [...new Set(materials.flatMap(({ extensions }) => Object.keys(extensions)))],
    materials,
    meshes: materials.map((_, material) => ({ primitives: [{ attributes, indices: 3, material }] })),
    nodes: materials.map((_, mesh) => ({ mesh, translation: centreOf(mesh) })),
    scenes: [{ nodes: [...materials.keys()] }],
    scene: 0,
  });
}
