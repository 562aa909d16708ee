import { readablePath } from '../../src/assets/chosen-files.js';
import { endingOf, OTHER_ENDINGS } from '../../src/formats/names.js';
import { addressOf, MODEL_NAME } from '../playground/shared/files.js';
import { findSideFile, haveOneName } from './side-files.js';

const SIDE_FILE = /\.(bin|mtl|png|jpe?g|webp|avif|gif|bmp|ktx2|tga|tiff?|dds)$/i;

let count = 0;

export const isSideFile = ({ name }: File): boolean => SIDE_FILE.test(name);

/** Those that can be shown come first. The rest get the library's word on how to convert them. */
export function modelsAmong(files: File[]): File[] {
  const sorted = [...files].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return [
    ...sorted.filter(({ name }) => MODEL_NAME.test(name)),
    ...sorted.filter((file) => OTHER_ENDINGS.test(endingOf(addressOf(file)))),
  ];
}

/** One model with the files that it may use, and what it has asked of them. */
export class Opening {
  /** By the path that the model asked for. A file that is missing has no value. */
  readonly asked = new Map<string, File | undefined>();
  /** The library shares loads by URL, so each opening has a folder of its own, which exists nowhere. */
  private readonly folder = `opening-${++count}/`;

  /** `added` are those of `files` that came last, without a model. */
  constructor(
    readonly model: File,
    readonly files: File[],
    readonly added: File[] = [],
  ) {}

  get src(): string {
    return this.folder + addressOf(this.model);
  }

  get missing(): string[] {
    return [...this.asked].flatMap(([path, file]) => (file ? [] : path));
  }

  /** For `useFiles`. Nothing is left to the server, which would learn the names. */
  find(url: string): File | null {
    const whole = readablePath(url);
    const home = readablePath(new URL('.', document.baseURI).href);
    const inHome = whole.startsWith(home) ? whole.slice(home.length) : whole.slice(1);
    const folder = /^opening-\d+\//.exec(inHome)?.[0] ?? '';
    // A model that was overtaken goes on loading for a moment.
    if (folder && folder !== this.folder) return null;
    // With no folder, the model has pointed above all that was chosen.
    const path = folder ? inHome.slice(folder.length) : `../${inHome}`;
    const file = findSideFile(path, this.model, this.files);
    this.asked.set(path, file);
    return file ?? null;
  }

  hasAskedFor({ name }: File): boolean {
    return [...this.asked.keys()].some((path) => haveOneName(path, name));
  }

  /** The same model with more files. They take the place of those of their names that it has used. */
  with(added: File[]): Opening {
    const used = new Set(this.asked.values());
    const isReplaced = (file: File) =>
      added.some(({ name }) => name === file.name || (used.has(file) && haveOneName(name, file.name)));
    return new Opening(this.model, [...added, ...this.files.filter((file) => !isReplaced(file))], added);
  }
}
