// What glTF's extensions add to a material, under glTF's own names.

/** Each factor with its default. Colours are linear. */
export const FACTORS = {
  ior: [1.5],
  specularFactor: [1],
  specularColorFactor: [1, 1, 1],
  clearcoatFactor: [0],
  clearcoatRoughnessFactor: [0],
  sheenColorFactor: [0, 0, 0],
  sheenRoughnessFactor: [0],
  iridescenceFactor: [0],
  iridescenceIor: [1.3],
  iridescenceThicknessMinimum: [100],
  iridescenceThicknessMaximum: [400],
  anisotropyStrength: [0],
  anisotropyRotation: [0],
  transmissionFactor: [0],
  thicknessFactor: [0],
  // For glTF's infinity, which GLSL cannot write.
  attenuationDistance: [1e30],
  attenuationColor: [1, 1, 1],
  dispersion: [0],
};

export type FactorName = keyof typeof FACTORS;

/** All factors of the extensions that a material uses. */
export type MaterialFactors = Partial<Record<FactorName, number[]>>;

export interface FactorMap {
  /** The factor that it multiplies, and the channels that hold it. */
  multiplies?: [factor: FactorName, channels: string];
  /** Also set where only alpha is read. That is linear either way, and files pack it with a colour. */
  srgb?: boolean;
}

const MAPS = {
  specularTexture: { multiplies: ['specularFactor', 'a'], srgb: true },
  specularColorTexture: { multiplies: ['specularColorFactor', 'rgb'], srgb: true },
  specularGlossinessTexture: { multiplies: ['specularColorFactor', 'rgb'], srgb: true },
  clearcoatTexture: { multiplies: ['clearcoatFactor', 'r'] },
  clearcoatRoughnessTexture: { multiplies: ['clearcoatRoughnessFactor', 'g'] },
  clearcoatNormalTexture: {},
  sheenColorTexture: { multiplies: ['sheenColorFactor', 'rgb'], srgb: true },
  sheenRoughnessTexture: { multiplies: ['sheenRoughnessFactor', 'a'], srgb: true },
  iridescenceTexture: { multiplies: ['iridescenceFactor', 'r'] },
  iridescenceThicknessTexture: {},
  anisotropyTexture: { multiplies: ['anisotropyStrength', 'b'] },
  transmissionTexture: { multiplies: ['transmissionFactor', 'r'] },
  thicknessTexture: { multiplies: ['thicknessFactor', 'g'] },
} satisfies Record<string, FactorMap>;

export type FactorMapName = keyof typeof MAPS;

/** By a map's role. */
export const FACTOR_MAPS: Record<string, FactorMap | undefined> = MAPS;
