/** Where glTF keeps each property that is not the material's own. */
const HOMES = [
  [/^(baseColor|metallic|roughness)/, 'pbrMetallicRoughness'],
  [/^(specular|ior|clearcoat|sheen|iridescence|anisotropy|transmission|dispersion)/, 'extensions'],
  [/^(thickness|attenuation)/, 'extensions', 'volume'],
];

/** A glTF material, from its properties without their nesting. */
export function nested(flat) {
  const material = { pbrMetallicRoughness: {}, extensions: {} };
  for (const [name, value] of Object.entries(flat)) {
    const [pattern, home, extension] = HOMES.find(([pattern]) => pattern.test(name)) ?? [];
    let holder = home ? material[home] : material;
    if (home === 'extensions') holder = holder[`KHR_materials_${extension ?? name.match(pattern)[0]}`] ??= {};
    holder[name] = name === 'baseColorFactor' ? [...value, 1].slice(0, 4) : value;
  }
  return material;
}
