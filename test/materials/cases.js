// Materials with one extension each, and some with several. Their lobes are wide enough to be integrated on a grid.

export const PLASTIC = { baseColorFactor: [0.5, 0.1, 0.05], metallicFactor: 0, roughnessFactor: 0.45 };
export const METAL = { baseColorFactor: [0.9, 0.6, 0.3], metallicFactor: 1, roughnessFactor: 0.5 };

export const COAT = { clearcoatFactor: 0.9, clearcoatRoughnessFactor: 0.35 };
export const SHEEN = { sheenColorFactor: [0.3, 0.6, 0.9], sheenRoughnessFactor: 0.6 };
export const FILM = { iridescenceFactor: 0.9, iridescenceIor: 1.8, iridescenceThicknessMaximum: 330 };
export const BRUSHED = { anisotropyStrength: 0.7, anisotropyRotation: 0.6 };

export const CASES = {
  plastic: PLASTIC,
  metal: METAL,
  'fully rough metal': { ...METAL, roughnessFactor: 1 },
  'half metal': { ...METAL, metallicFactor: 0.5 },
  ior: { ...PLASTIC, ior: 2.4 },
  'ior of 0': { ...PLASTIC, ior: 0, specularColorFactor: [0.2, 0.5, 0.1] },
  specular: { ...PLASTIC, specularFactor: 0.6, specularColorFactor: [1, 6, 40] },
  'no specular': { ...PLASTIC, specularFactor: 0 },
  clearcoat: { ...PLASTIC, roughnessFactor: 0.9, ...COAT },
  sheen: { ...PLASTIC, ...SHEEN },
  'smooth sheen': { ...PLASTIC, ...SHEEN, sheenRoughnessFactor: 0.3 },
  'iridescent plastic': { ...PLASTIC, ...FILM },
  'iridescent metal': { ...METAL, baseColorFactor: [0.5, 0.3, 0.4], iridescenceFactor: 1 },
  anisotropy: { ...METAL, ...BRUSHED },
  'all at once': {
    ...PLASTIC,
    metallicFactor: 0.4,
    ior: 1.8,
    specularFactor: 0.7,
    ...COAT,
    ...SHEEN,
    ...FILM,
    ...BRUSHED,
  },
};
