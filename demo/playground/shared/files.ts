import { elementsIn } from './elements-in.js';

export const TABLE_NAME = /\.(csv|tsv)$/i;
export const MODEL_NAME = /\.(gltf|glb|obj|stl|ply)$/i;

/** A file's path as an attribute value that names it. */
export const addressOf = ({ name }: File): string => name.replace(/[%#?"&:\\]/g, encodeURIComponent);

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Equal for files of one name, in any folder and any letter case. */
export const nameKey = (path: string): string => baseName(path).toLowerCase();

/** The draft's file that an address names. Each file's `name` is its whole path. */
export function fileAt(files: File[], address: string): File | undefined {
  if (/^(#|[a-z]+:|\/\/)/i.test(address)) return;
  const path = new URLSearchParams(`=${address.replace(/[+&]/g, encodeURIComponent)}`).get('')!;
  const ending = `/${path.trim()}`.normalize().toLowerCase();
  return files
    .filter(({ name }) => ending.endsWith(`/${name.toLowerCase()}`))
    .sort((a, b) => b.name.length - a.name.length)[0];
}

/** Our tags find chosen files by themselves. These are the attributes that the browser reads, and that name one. */
export const browserReadFiles = (root: ParentNode, files: File[]): [Attr, File][] =>
  elementsIn(root, 'img, video, gl-scene')
    .flatMap(({ attributes }) => [...attributes].filter(({ name }) => name === 'src' || name === 'poster'))
    .flatMap((attribute) => {
      const file = fileAt(files, attribute.value);
      return file ? [[attribute, file]] : [];
    });
