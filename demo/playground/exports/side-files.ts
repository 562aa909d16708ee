// The further files that a model names, as the library's own readers find them.
import { detectFormat } from '../../../src/formats/detect.js';
import { openContainer } from '../../../src/formats/gltf/container.js';
import { settleExtensions } from '../../../src/formats/gltf/extensions.js';
import { needsOf } from '../../../src/formats/gltf/needs.js';
import { isGltf } from '../../../src/formats/names.js';
import { loadMaterials } from '../../../src/formats/obj/materials.js';
import { ObjReader } from '../../../src/formats/obj/read.js';
import { sideFileUrl } from '../../../src/models/download.js';

type Find = (url: string) => Blob | undefined;

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

function namesInGltf(bytes: Uint8Array): string[] {
  const { json } = openContainer(bytes);
  settleExtensions(json, []);
  return needsOf(json, true).sideFiles;
}

async function namesInObj(bytes: Uint8Array, find: Find): Promise<string[]> {
  const { batches, libraries } = new ObjReader(bytes);
  const names: string[] = [];
  const read = async (name: string): Promise<Uint8Array> => (
    names.push(name),
    bytesOf(find(name) ?? new Blob())
  );
  const used = [...batches.values()].map(({ material }) => material);
  const { images } = await loadMaterials(used, [...libraries], read, []);
  return [...names, ...images.map(({ name }) => name)];
}

/** The URLs of the side files that a model needs and `find` does not have. It rejects for what is no model. */
export async function lackingSideFiles(
  model: Blob,
  url: string,
  declared: string | undefined,
  find: Find,
): Promise<string[]> {
  const bytes = await bytesOf(model);
  const format = detectFormat(bytes, url, declared);
  const urlOf = (name: string): string => sideFileUrl(name, url);
  const names = isGltf(format)
    ? namesInGltf(bytes)
    : format === 'obj'
      ? await namesInObj(bytes, (name) => find(urlOf(name)))
      : [];
  return names
    .filter((name) => !/^data:/i.test(name))
    .map(urlOf)
    .filter((each) => !find(each));
}
