// Each file's `name` is its whole path among those chosen.
import { MODEL_NAME, nameKey } from '../playground/shared/files.js';

const partsOf = (path: string): string[] => path.toLowerCase().split('/');

export const haveOneName = (a: string, b: string): boolean => nameKey(a) === nameKey(b);

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

const formatOf = ({ name }: File): string | undefined => MODEL_NAME.exec(name)?.[1].toLowerCase();

function sharedStart(a: string[], b: string[]): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

/**
 * The folders that hold another model of the same format, and not this one. Exporters give every model a scene.bin or
 * a texture.png, so what lies there is the other's. A copy in another format may well share its textures.
 */
const foldersOfOthers = (model: File, files: File[]): string[] =>
  files
    .filter((file) => formatOf(file) === formatOf(model))
    .map(({ name }) => folderOf(name))
    .filter((folder) => !model.name.startsWith(folder));

/** The file that a model means by a path: the one that is there, or else the likeliest of that name. */
export function findSideFile(path: string, model: File, files: File[]): File | undefined {
  const namesakes = files.filter(({ name }) => haveOneName(name, path));
  const there =
    namesakes.find(({ name }) => name === path) ??
    namesakes.find(({ name }) => name.toLowerCase() === path.toLowerCase());
  if (there) return there;
  const others = foldersOfOthers(model, files);
  const likeness = ({ name }: File) => sharedStart(partsOf(name).reverse(), partsOf(path).reverse());
  const nearness = ({ name }: File) => sharedStart(partsOf(name), partsOf(model.name));
  return namesakes
    .filter(({ name }) => !others.some((folder) => name.startsWith(folder)))
    .sort((a, b) => likeness(b) - likeness(a) || nearness(b) - nearness(a))[0];
}
