import { parse } from 'node:path';

/** File names that say less than their folder's. */
const GENERIC = ['index', 'parse'];

/** Names a chunk after its module: geometry/teapot.ts gives teapot, and formats/gltf/parse.ts gives gltf. */
export function chunkName({ name, facadeModuleId, moduleIds, isDynamicEntry }) {
  // So that it never takes the name of a chunk that import() asks for.
  if (!isDynamicEntry) return 'shared';
  const id = facadeModuleId ?? moduleIds.findLast((each) => parse(each).name === name) ?? name;
  const path = parse(id.split('?')[0]);
  return (GENERIC.includes(path.name) ? parse(path.dir).base : path.name).replace(/[\W_]+/g, '-');
}
