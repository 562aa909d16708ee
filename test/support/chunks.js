// For tests that run in Node: the files of the classic build have a hash in their names.
import { readdirSync } from 'node:fs';

/** The name of the chunk at a path or URL, such as 'teapot'. Anything else gives undefined. */
export const chunkNameOf = (path) => path.match(/(?:^|\/)chunks\/([\w-]+)-[\da-f]{8}\.js$/)?.[1];

/** Where a chunk is, from the project's root: 'teapot' gives 'dist/chunks/teapot-1a2b3c4d.js'. */
export function chunkPath(name) {
  const paths = readdirSync('dist/chunks').map((file) => `dist/chunks/${file}`);
  const found = paths.find((path) => chunkNameOf(path) === name);
  if (!found) throw new Error(`There is no chunk "${name}" among ${paths.map(chunkNameOf).join(', ')}`);
  return found;
}
