import { toSrgb } from '../../math/color.js';
import { clamp } from '../../math/vectors.js';
import { fault, type Fault } from '../../problems/fault.js';
import { plainMap, plainMaterial, sideFileName } from '../shared/build.js';
import type { ModelMap, ModelMaterial } from '../shared/model.js';
import { Scanner, utf8 } from '../shared/scanner.js';

/** Names in an old code page all decode to the same few characters, so their bytes tell them apart. */
export interface MaterialName {
  text: string;
  bytes: string;
}

/** A material as written: the numbers of each statement, and each map with the name of its image. */
export interface MtlEntry {
  name: MaterialName;
  /** Whether its colours are linear, and not sRGB. */
  linear: boolean;
  numbers: Map<string, number[]>;
  maps: Map<ModelMap['role'], { map: ModelMap; file: string }>;
}

const NUMBERS = new Set(['kd', 'ks', 'ke', 'ns', 'd', 'tr', 'illum', 'pr', 'pm']);
const ROLES = new Map<string, ModelMap['role']>([
  ['map_kd', 'color'],
  ['map_ks', 'specular'],
  ['map_ke', 'emissive'],
  ['map_d', 'opacity'],
  ['map_bump', 'bump'],
  ['bump', 'bump'],
  ['norm', 'normal'],
  ['map_norm', 'normal'],
  ['map_kn', 'normal'],
]);
const NUMBER = String.raw`(?:[-+]?[\d.,]+(?:e[-+]?\d+)?\s+)`;
/** A map option with its values: one word, two numbers, or up to three. */
const OPTION = new RegExp(
  String.raw`^-(?:(?:blend[uv]|bm|boost|cc|clamp|colorspace|imfchan|texres|type)\s+\S+\s+|mm\s+${NUMBER}{1,2}|[ost]\s+${NUMBER}{1,3})`,
  'i',
);

/** MTL names no colour space. Blender, which signs its files, writes linear colours; the old "Blender3D" did not. */
const hasLinearColors = (bytes: Uint8Array): boolean =>
  /^\s*#\s*Blender\b/.test(utf8.decode(bytes.subarray(0, 64)));

const byteDecoder = new TextDecoder('latin1');

export function readMaterialName(text: Scanner): MaterialName {
  text.more();
  const { at } = text;
  const bytes = text.rest(byteDecoder).replace(/[ \t]+/g, ' ');
  text.at = at;
  return { text: text.rest().replace(/\s+/g, ' '), bytes };
}

/** The materials of the MTL file called `file`. A bad line is passed over, and the first one reported. */
export function readMtl(bytes: Uint8Array, file: string, faults: Fault[]): MtlEntry[] {
  const text = new Scanner(bytes, 'MTL');
  const folder = file.slice(0, file.lastIndexOf('/') + 1);
  const entries: MtlEntry[] = [];
  const linear = hasLinearColors(bytes);
  let reported = false;
  for (; text.seekWord(); text.skipLine()) {
    const word = text.word().toLowerCase();
    const entry = entries.at(-1);
    const role = ROLES.get(word);
    if (word === 'newmtl')
      entries.push({ name: readMaterialName(text), linear, numbers: new Map(), maps: new Map() });
    else if (entry && role) {
      const map = plainMap(role, 0);
      const name = readOptions(text.rest(), map);
      if (name) entry.maps.set(role, { map, file: sideFileName(name, folder) });
    } else if (entry && NUMBERS.has(word)) {
      const numbers = readNumbers(text);
      if (numbers.length === 1 || numbers.length > 2) entry.numbers.set(word, numbers);
      else if (!reported) reported = !!faults.push(fault('mtl-skipped', file, ...text.place()));
    }
  }
  return entries;
}

function readNumbers(text: Scanner): number[] {
  if (text.more() && !text.take('xyz')) text.take('-halo');
  const numbers: number[] = [];
  while (numbers.length < 3 && text.more()) numbers.push(text.numberOrNothing() ?? NaN);
  return numbers.every(isFinite) ? numbers : [];
}

/** Applies the options at the start of a map statement, and gives the file name that follows them. */
function readOptions(statement: string, map: ModelMap): string {
  for (let match; (match = OPTION.exec(statement)); statement = statement.slice(match[0].length)) {
    const [option, ...values] = match[0].slice(1).trim().toLowerCase().split(/\s+/);
    const [u, v] = values.map((value) => Number(value.replace(',', '.'))).filter(isFinite);
    const { uvTransform } = map;
    if (option === 's') [uvTransform[0], uvTransform[3]] = [u ?? 1, v ?? 1];
    else if (option === 'o') [uvTransform[4], uvTransform[5]] = [u ?? 0, v ?? 0];
    else if (option === 'bm') map.strength = u ?? 1;
    else if (option === 'clamp' && values[0] === 'on') map.wrapS = map.wrapT = 'clamp';
  }
  // Blender 2.7 wrote a dot for a texture that had no image.
  return statement === '.' ? '' : statement.replace(/(\.\w{3,4})\s+#.*/, '$1');
}

/** `imageIndex` gives a file's place among the model's images. */
export function toMaterial(
  { name, linear, numbers, maps }: MtlEntry,
  imageIndex: (file: string) => number,
): ModelMaterial {
  const number = (key: string) => numbers.get(key)?.[0];
  // A map multiplies its colour. Exporters that think it replaces the colour leave that black.
  const color = (key: string, role: ModelMap['role']) => {
    const [r, g = r, b = r] = numbers.get(key) ?? [];
    if (maps.has(role) && !(r || g || b)) return [1, 1, 1];
    return r === undefined ? undefined : [r, g, b].map((part) => clamp(linear ? toSrgb(part) : part));
  };
  // Tr is 1 − d, but MeshLab and others write Tr 1 for opaque.
  const opacity = clamp(number('d') ?? (1 - (number('tr') ?? 0) || 1));
  const used = [...maps.values()].filter(
    // A colour map's own alpha already counts.
    ({ map, file }) => map.role !== 'opacity' || file !== maps.get('color')?.file,
  );
  const material = plainMaterial(
    name.text,
    [...(color('kd', 'color') ?? [0.8, 0.8, 0.8]), opacity],
    used.map(({ map, file }) => ({ ...map, image: imageIndex(file) })),
  );
  material.emissive = color('ke', 'emissive') ?? [0, 0, 0];
  if (numbers.has('pr') || numbers.has('pm')) {
    return {
      ...material,
      shading: 'pbr',
      roughness: clamp(number('pr') ?? 0.5),
      metalness: clamp(number('pm') ?? 0),
    };
  }
  // With an exponent of 0, the highlight would wash out the whole lit side.
  const shininess = number('ns') ?? 32;
  const matt = shininess < 1 || (number('illum') ?? 2) < 2;
  const specular = matt ? [0, 0, 0] : color('ks', 'specular');
  return { ...material, specular, shininess: Math.max(shininess, 1) };
}
