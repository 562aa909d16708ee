import { fault } from '../problems/fault.js';
import { refusedUrls } from './fetch-file.js';
import { files } from './files.js';

/** A file from a file input, or a dropped file or folder. */
export type Choice = File | FileSystemEntry | FileSystemHandle;

/** A script's answer for one of the page's own URLs: a file, `null` where there is none, or nothing to load it as usual. */
export type FindFile = (url: string) => Blob | null | undefined;

export type Supply = (Choice | null)[] | FindFile;

let findFile: FindFile | undefined;

/** By path within what was chosen, such as "fox/textures/fur.png". */
const chosen = new Map<string, File>();

const called = <T>(start: (done: (result: T) => void, fail: (error: unknown) => void) => void): Promise<T> =>
  new Promise(start);

async function contentsOf(folder: FileSystemEntry | FileSystemHandle): Promise<Choice[]> {
  const contents: Choice[] = [];
  if ('kind' in folder) {
    for await (const handle of (folder as unknown as { values(): AsyncIterable<Choice> }).values())
      contents.push(handle);
    return contents;
  }
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  // A reader hands over a hundred entries at a time.
  for (let more; (more = await called<FileSystemEntry[]>(reader.readEntries.bind(reader))).length;)
    contents.push(...more);
  return contents;
}

async function unpack(choice: Choice, folder = ''): Promise<[path: string, file: File][]> {
  const path = folder + choice.name;
  if (choice instanceof File) return [[choice.webkitRelativePath || path, choice]];
  if ('getFile' in choice && 'kind' in choice)
    return [[path, await (choice as FileSystemFileHandle).getFile()]];
  if ('file' in choice) return [[path, await called((choice as FileSystemFileEntry).file.bind(choice))]];
  return unpackAll(await contentsOf(choice), `${path}/`);
}

/** What cannot be read, such as a broken link, is left out. The tag that needs it goes on saying so. */
export const unpackAll = async (choices: Choice[], folder?: string): ReturnType<typeof unpack> =>
  (await Promise.all(choices.map((choice) => unpack(choice, folder).catch(() => [])))).flat();

/** The path of a URL as a file manager shows it. macOS stores accents apart from their letters. */
export function readablePath(url: string): string {
  const { pathname } = new URL(url);
  return pathname.replace(/(%[\da-f]{2})+/gi, (run) => new URLSearchParams(`=${run}`).get('')!).normalize();
}

/** The longest chosen path that the URL ends with. Letter case counts only between files that differ in it. */
function bestPath(url: string): string | undefined {
  const parts = readablePath(url).split('/');
  for (let k = 0; k < parts.length; k++) {
    const ending = parts.slice(k).join('/');
    if (chosen.has(ending)) return ending;
    const lower = ending.toLowerCase();
    for (const path of chosen.keys())
      if (path.length === ending.length && path.toLowerCase() === lower) return path;
  }
}

/** Whether two refused files are one to the reader who chooses by name: a/wood.png and b/wood.png. */
function isAmbiguous(url: string, path: string): boolean {
  const own = readablePath(url).toLowerCase();
  return [...refusedUrls]
    .map((other) => [other, readablePath(other).toLowerCase()])
    .some(([other, its]) => its !== own && its.endsWith(path.toLowerCase()) && bestPath(other) === path);
}

function standIn(url: string): Blob | undefined {
  if (!url.startsWith('file:') && !url.startsWith(`${location.origin}/`)) return;
  const found = findFile?.(url);
  if (found === null) throw fault('not-supplied', url);
  if (found) return found;
  const path = bestPath(url);
  return path && !isAmbiguous(url, path) ? chosen.get(path) : undefined;
}

/** Lets files stand in for the page's own URLs that end in their paths. Resolves to those paths. */
export async function addChosenFiles(supply: Supply): Promise<string[]> {
  if (typeof supply === 'function') findFile = supply;
  const found = typeof supply === 'function' ? [] : await unpackAll(supply.filter((choice) => !!choice));
  files.standIn = standIn;
  return found.map(([path, file]) => (chosen.set(path.normalize(), file), path));
}
