import { unzip, unzipSync, type UnzipFileInfo, type Unzipped } from 'fflate';
import { MAX_MODEL_BYTES } from '../../src/formats/shared/model.js';
import { isClutter } from '../playground/shared/drops.js';

/** What the archives of one opening may hold between them. */
export const LIMITS = { bytes: MAX_MODEL_BYTES, files: 10_000, depth: 3 };

/** Why an archive stayed shut. */
export type Refusal = keyof typeof LIMITS | 'unreadable';

const ZIP = /\.zip$/i;

/** fflate starts a worker for every file over half a megabyte that it is asked for, so it is asked for few at a time. */
const BATCH_BYTES = 4 * 2 ** 20;

/** The upper half of code page 437, as far as it holds letters. */
const DOS_LETTERS = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ';

class Refused {
  constructor(readonly why: Refusal) {}
}

/** A name that is not marked as UTF-8 is UTF-8 all the same from macOS, and in a DOS code page from Windows. */
function filenameDecoder(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const letterOf = (byte: number) => (byte === 0xe1 ? 'ß' : DOS_LETTERS[byte - 0x80]);
    return Array.from(bytes, (byte) => letterOf(byte) ?? String.fromCharCode(byte)).join('');
  }
}

const partsOf = (name: string): string[] => name.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));

const isWanted = ({ name }: UnzipFileInfo): boolean =>
  !/(^|[/\\])$/.test(name) && !isClutter(partsOf(name).join('/'));

function batchesOf(entries: UnzipFileInfo[]): UnzipFileInfo[][] {
  const batches: UnzipFileInfo[][] = [];
  let room = 0;
  for (const entry of entries) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)!.push(entry);
    room -= entry.originalSize;
  }
  return batches;
}

async function extract(bytes: Uint8Array, entries: UnzipFileInfo[], folder: string[]): Promise<File[]> {
  // The page gets a turn between batches.
  await new Promise((resolve) => setTimeout(resolve));
  const names = new Set(entries.map(({ name }) => name));
  const options = { filter: ({ name }: UnzipFileInfo) => names.has(name), filenameDecoder };
  const contents = await new Promise<Unzipped>((resolve, reject) =>
    unzip(bytes, options, (error, contents) => (error ? reject(error) : resolve(contents))),
  );
  return entries.map(({ name, originalSize }) => {
    const content = contents[name] as Uint8Array<ArrayBuffer>;
    // fflate knows nothing of passwords, but what it makes of such an entry has the wrong length.
    if (content.length !== originalSize) throw new Refused('unreadable');
    return new File([content], [...folder, ...partsOf(name)].join('/').normalize());
  });
}

/** Unpacks the archives of one opening, within the limits. */
export class Unpacker {
  readonly refusals: [archive: File, why: Refusal][] = [];
  private spent = { bytes: 0, files: 0 };

  /** The same files, with what each ZIP holds in its place. Downloads often have one inside another. */
  async unpackAll(files: File[], depth = 1): Promise<File[]> {
    const found: File[][] = [];
    for (const file of files) {
      try {
        found.push(
          ZIP.test(file.name) ? await this.unpackAll(await this.unpack(file, depth), depth + 1) : [file],
        );
      } catch (thrown) {
        this.refusals.push([file, thrown instanceof Refused ? thrown.why : 'unreadable']);
      }
    }
    return found.flat();
  }

  private async unpack(archive: File, depth: number): Promise<File[]> {
    if (depth > LIMITS.depth) throw new Refused('depth');
    if (archive.size > LIMITS.bytes) throw new Refused('bytes');
    const bytes = new Uint8Array(await archive.arrayBuffer());
    const entries = this.list(bytes);
    // As in a file manager, they go into a folder named after the archive, unless they bring that along.
    const folder = archive.name.replace(ZIP, '').split('/');
    if (entries.every(({ name }) => partsOf(name)[0] === folder.at(-1))) folder.pop();
    const files: File[] = [];
    for (const batch of batchesOf(entries)) files.push(...(await extract(bytes, batch, folder)));
    return files;
  }

  /** No entry is unpacked past the size that it is listed with, so the list is enough to hold the limits. */
  private list(bytes: Uint8Array): UnzipFileInfo[] {
    const entries = new Map<string, UnzipFileInfo>();
    const spent = { ...this.spent };
    const filter = (entry: UnzipFileInfo): boolean => {
      if (!isWanted(entry)) return false;
      spent.bytes += entry.compression ? entry.originalSize : entry.size;
      if (spent.bytes > LIMITS.bytes) throw new Refused('bytes');
      if (++spent.files > LIMITS.files) throw new Refused('files');
      entries.set(entry.name, entry);
      return false;
    };
    unzipSync(bytes, { filter, filenameDecoder });
    this.spent = spent;
    return [...entries.values()];
  }
}
