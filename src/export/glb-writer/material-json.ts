import type { GLTF } from '@gltf-transform/core';
import { MATERIAL_EXTENSIONS } from '../../formats/gltf/material-extensions.js';
import { OWN_EXTRAS, type OwnShading } from '../../formats/gltf/own-shading.js';
import { FACTORS } from '../../formats/shared/factors.js';
import { CLASSIC_SHADINGS } from '../../formats/shared/model.js';
import { TRIANGLES } from '../../geometry/geometry.js';
import { toLinear } from '../../math/color.js';
import { clamp } from '../../math/vectors.js';
import type { MaterialField } from '../../scene/instance-buffer.js';
import { usesAlpha } from '../../scene/material.js';
import type { Look } from './look.js';
import { hasGlossMap, isLit } from './slots.js';

const SPECULAR = 'KHR_materials_specular';
/** The light of the usual `specular`, which glTF's usual reflection stands for. */
const USUAL_SPECULAR = toLinear(0.2);

function alphaOf({ batch, isFaded }: Look): Pick<GLTF.IMaterial, 'alphaMode' | 'alphaCutoff'> {
  const { material, geometry, hasPixelAlpha } = batch;
  const { alphaMode, alphaCutoff } = material;
  if (isFaded || (usesAlpha(material) && geometry.transparent) || (alphaMode === 'blend' && hasPixelAlpha))
    return { alphaMode: 'BLEND' };
  return alphaMode !== 'opaque' && alphaCutoff ? { alphaMode: 'MASK', alphaCutoff } : {};
}

/** What glTF has no word for, so that gl-scene itself can show the file as the scene was. */
function ownShadingOf({ batch, instance }: Look): OwnShading {
  const { geometry, material, instances } = batch;
  const isClassic = isLit(batch) && material.shading !== 'pbr';
  return {
    // Flat shading is in the lack of normals.
    shading: isClassic
      ? (CLASSIC_SHADINGS.find((name) => name === material.shading) ?? 'blinn-phong')
      : undefined,
    specular: isClassic ? instances.read('specular', instance) : undefined,
    shininess: isClassic ? instances.read('shininess', instance)[0] : undefined,
    size: geometry.mode < TRIANGLES ? instances.sizeOf(instance) : undefined,
    darkRim: material.darkRim || undefined,
  };
}

/** The extensions that a file's factors and the tag's own come to. Each names only what is not its default. */
function factorExtensions({ batch: { material, instances }, instance }: Look): Record<string, object> {
  const factors = { ...material.factors };
  for (const name of material.ownFactors) {
    const [value] = instances.read(name, instance);
    if (name === 'ior') factors.ior = [Math.max(value, 1)];
    else factors[`${name}Factor`] = [clamp(value)];
  }
  return Object.fromEntries(
    Object.entries(MATERIAL_EXTENSIONS).flatMap(([extension, row]) => {
      const given = row.factors.filter((name) => factors[name] && `${factors[name]}` !== `${FACTORS[name]}`);
      const values = given.map((name) => [
        name,
        factors[name]!.length > 1 ? factors[name] : factors[name]![0],
      ]);
      return given.length ? [[extension, Object.fromEntries(values)]] : [];
    }),
  );
}

/** A look as glTF's material, but for its textures. */
export function materialJson(look: Look): GLTF.IMaterial {
  const { batch, instance, color } = look;
  const { material, instances } = batch;
  const read = (field: MaterialField): number[] =>
    instances.read(field, instance).map((part) => Math.max(part, 0));
  const emissive = read('emissive').map(toLinear);
  const own = ownShadingOf(look);
  const json: GLTF.IMaterial = {
    ...alphaOf(look),
    doubleSided: material.side === 'both' || undefined,
    extras: Object.values(own).some((value) => value !== undefined) ? { [OWN_EXTRAS]: own } : undefined,
  };
  if (!isLit(batch)) {
    const baseColorFactor = color.map((part, k) => clamp(part + (emissive[k] ?? 0)));
    return {
      ...json,
      pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0 },
      extensions: { KHR_materials_unlit: {} },
    };
  }

  const isPbr = material.shading === 'pbr';
  const extensions = isPbr ? factorExtensions(look) : {};
  const glow = Math.max(1, ...emissive);
  if (glow > 1 + 1e-6) extensions.KHR_materials_emissive_strength = { emissiveStrength: glow };
  const specularFactor = isPbr ? 1 : toLinear(Math.max(...read('specular'))) / USUAL_SPECULAR;
  if (specularFactor < 0.99) extensions[SPECULAR] = { specularFactor };
  return {
    ...json,
    pbrMetallicRoughness: {
      baseColorFactor: color,
      metallicFactor: isPbr ? clamp(read('metalness')[0]) : 0,
      // Blinn's highlight is as wide as that of facets whose slopes have a variance of 2 / (shininess + 2).
      roughnessFactor: hasGlossMap(batch)
        ? 1
        : isPbr
          ? clamp(read('roughness')[0])
          : (2 / (read('shininess')[0] + 2)) ** 0.25,
    },
    emissiveFactor: emissive.some(Boolean) ? emissive.map((part) => part / glow) : undefined,
    extensions: Object.keys(extensions).length ? extensions : undefined,
  };
}
