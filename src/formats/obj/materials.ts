import { asFault, fault, type Fault } from '../../problems/fault.js';
import { sideFileName } from '../shared/build.js';
import type { ModelImage, ModelMaterial, ReadSideFile } from '../shared/model.js';
import { once } from '../shared/once.js';
import { readMtl, toMaterial, type MaterialName, type MtlEntry } from './mtl.js';

const MAX_LIBRARIES = 256;

const looseKey = ({ text }: MaterialName) => text.normalize().toLowerCase();

/** A name that could not be read is no name to put the file under. */
const whyMissing = (file: string, cause: Fault): Fault =>
  cause.code === 'name-encoding' ? cause : fault('mtl-missing', file, cause);

/** The material for each of `names`, where the libraries have one, and the images that those use. */
export async function loadMaterials(
  names: (MaterialName | undefined)[],
  libraries: string[],
  readSideFile: ReadSideFile,
  faults: Fault[],
): Promise<{ materials: (ModelMaterial | undefined)[]; images: ModelImage[] }> {
  const files = [...new Set(libraries.map((name) => sideFileName(name)))];
  if (files.length > MAX_LIBRARIES) throw fault('obj-too-many-libraries', files.length, MAX_LIBRARIES);
  const results = await Promise.allSettled(files.map(async (file) => readSideFile(file)));
  const exact = new Map<string, MtlEntry>();
  const loose = new Map<string, MtlEntry>();
  let complete = true;
  results.forEach((result, i) => {
    const entries = result.status === 'fulfilled' ? readMtl(result.value, files[i], faults) : [];
    if (result.status === 'rejected') faults.push(whyMissing(files[i], asFault(result.reason)));
    else if (!entries.length && names.some(Boolean)) faults.push(fault('mtl-empty', files[i]));
    complete &&= entries.length > 0;
    // The first library that has a name wins.
    for (const entry of entries) {
      if (!exact.has(entry.name.bytes)) exact.set(entry.name.bytes, entry);
      if (!loose.has(looseKey(entry.name))) loose.set(looseKey(entry.name), entry);
    }
  });

  const images: ModelImage[] = [];
  const imageIndex = once((name: string) => images.push({ name }) - 1);
  const materialOf = once((entry: MtlEntry) => toMaterial(entry, imageIndex));
  const unknown = new Set<string>();
  // A file that has one material and never says usemtl means that one.
  const only = exact.size === 1 && !names.some(Boolean) ? [...exact.values()][0] : undefined;
  const materials = names.map((name) => {
    const entry = name ? (exact.get(name.bytes) ?? loose.get(looseKey(name))) : only;
    if (!entry) return void (name && unknown.add(name.text));
    return materialOf(entry);
  });
  if (unknown.size && complete)
    faults.push(fault('mtl-unknown-material', [...unknown][0], unknown.size, files));
  // Nobody exports a wholly invisible model: this exporter takes d for transparency.
  if (materials.every((material) => material?.color[3] === 0))
    for (const material of materials) material!.color[3] = 1;
  return { materials, images };
}
