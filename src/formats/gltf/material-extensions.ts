import type { GLTF } from '@gltf-transform/core';
import { FACTORS, type FactorMapName, type FactorName, type MaterialFactors } from '../shared/factors.js';

interface MaterialExtension {
  factors: FactorName[];
  /** While these have their defaults, it changes nothing. Unless given, that is the first factor. */
  switches?: FactorName[];
  maps?: FactorMapName[];
  /** Set where a map alone can change the look. */
  mapsSuffice?: boolean;
}

/** The extensions that are factors and maps. Where a material has too many maps, those of the last rows give way. */
export const MATERIAL_EXTENSIONS: Record<string, MaterialExtension> = {
  KHR_materials_ior: { factors: ['ior'] },
  KHR_materials_transmission: { factors: ['transmissionFactor'], maps: ['transmissionTexture'] },
  KHR_materials_volume: {
    factors: ['thicknessFactor', 'attenuationDistance', 'attenuationColor'],
    maps: ['thicknessTexture'],
  },
  KHR_materials_dispersion: { factors: ['dispersion'] },
  KHR_materials_sheen: {
    factors: ['sheenColorFactor', 'sheenRoughnessFactor'],
    maps: ['sheenColorTexture', 'sheenRoughnessTexture'],
  },
  KHR_materials_clearcoat: {
    factors: ['clearcoatFactor', 'clearcoatRoughnessFactor'],
    maps: ['clearcoatTexture', 'clearcoatRoughnessTexture', 'clearcoatNormalTexture'],
  },
  KHR_materials_iridescence: {
    factors: [
      'iridescenceFactor',
      'iridescenceIor',
      'iridescenceThicknessMinimum',
      'iridescenceThicknessMaximum',
    ],
    maps: ['iridescenceTexture', 'iridescenceThicknessTexture'],
  },
  KHR_materials_anisotropy: {
    factors: ['anisotropyStrength', 'anisotropyRotation'],
    maps: ['anisotropyTexture'],
  },
  KHR_materials_specular: {
    factors: ['specularFactor', 'specularColorFactor'],
    switches: ['specularFactor', 'specularColorFactor'],
    maps: ['specularColorTexture', 'specularTexture'],
    mapsSuffice: true,
  },
};

/** An extension as one material has it. */
export interface ExtensionUse {
  factors: MaterialFactors;
  maps: [FactorMapName, GLTF.IMaterialNormalTextureInfo][];
}

/** A material's extensions, without those that change nothing: exporters write many, and each would cost code and images. */
export function extensionsOf({ extensionsUsed = [] }: GLTF.IGLTF, material: GLTF.IMaterial): ExtensionUse[] {
  const mayChange = extensionsUsed.includes('KHR_animation_pointer');
  return Object.entries(MATERIAL_EXTENSIONS).flatMap(([name, row]) => {
    const given = material.extensions?.[name] as Record<string, unknown> | undefined;
    if (!given || !extensionsUsed.includes(name)) return [];
    const use: ExtensionUse = { factors: {}, maps: [] };
    for (const factor of row.factors)
      use.factors[factor] = [given[factor] ?? FACTORS[factor]].flat() as number[];
    for (const map of row.maps ?? []) if (given[map]) use.maps.push([map, given[map] as GLTF.ITextureInfo]);
    const { switches = [row.factors[0]], mapsSuffice } = row;
    const isOn = switches.some((factor) => `${use.factors[factor]}` !== `${FACTORS[factor]}`);
    return isOn || mayChange || (mapsSuffice && use.maps.length) ? use : [];
  });
}
