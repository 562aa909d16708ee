import { FACTOR_MAPS, FACTORS, type FactorMapName, type FactorName } from '../../formats/shared/factors.js';
import type { Program } from '../../gl/program.js';
import { toSrgb } from '../../math/color.js';
import type { TagFactor } from '../../scene/material.js';
import type { Frame } from '../frame.js';
import type { Layer } from '../layer.js';
import type { Draw } from '../queue.js';
import type { SurfaceTraits } from '../traits.js';

// A file's factors reach the shader as uniforms, and the tag's with each instance.

/** The attribute that stands in for a factor. */
const FROM_TAG: Partial<Record<FactorName, TagFactor>> = {
  clearcoatFactor: 'clearcoat',
  ior: 'ior',
  transmissionFactor: 'transmission',
};

const capitalised = (name: string): string => name[0].toUpperCase() + name.slice(1);
const typeOf = (name: FactorName): string => (FACTORS[name].length > 1 ? 'vec3' : 'float');

const isFromTag = ({ ownFactors }: SurfaceTraits, name: FactorName): boolean =>
  ownFactors.includes(FROM_TAG[name]!);

/** Whether the tag or the file gives a factor. */
export const hasFactor = (surface: SurfaceTraits, name: FactorName): boolean =>
  isFromTag(surface, name) || surface.factors.includes(name);

/** The number of the map in a role, or -1. */
export const mapIn = ({ textures }: SurfaceTraits, role: FactorMapName | 'normal'): number =>
  textures.findIndex((texture) => texture.role === role);

/** GLSL for a factor at a pixel: the tag's, the file's or the default, times its map. */
export function factor(surface: SurfaceTraits, name: FactorName): string {
  let value = `${typeOf(name)}(${FACTORS[name].map((part) => part.toExponential())})`;
  if (surface.factors.includes(name)) value = `u${capitalised(name)}`;
  if (isFromTag(surface, name)) value = `v${capitalised(FROM_TAG[name]!)}`;
  surface.textures.forEach(({ role }, k) => {
    const [multiplied, channels] = FACTOR_MAPS[role]?.multiplies ?? [];
    if (multiplied === name) value += `*map${k}.${channels}`;
  });
  return `(${value})`;
}

/** Declares what `factor` reads. */
export function factorInputs({ factors, ownFactors }: SurfaceTraits): Layer {
  const own = (code: (name: string) => string): string => ownFactors.map(capitalised).map(code).join('');
  const uniforms = factors.map((name) => `uniform ${typeOf(name as FactorName)} u${capitalised(name)};`);
  return {
    vertexHead: own((name) => `out float v${name};`),
    project: own((name) => `v${name}=a${name};`),
    fragmentHead: own((name) => `in float v${name};`) + uniforms.join(''),
  };
}

export function bindFactors(program: Program, { scene }: Frame, { batch }: Draw): void {
  const { factors } = batch.material;
  for (const name in factors) {
    const value = factors[name]!;
    // Without gamma, light is summed as colours are written.
    program.set(`u${capitalised(name)}`, value.length > 1 && !scene.gamma ? value.map(toSrgb) : value);
  }
}
