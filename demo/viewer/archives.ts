import { unzipSync, type UnzipFileInfo } from 'fflate';
import { MAX_MODEL_BYTES } from '../../src/formats/shared/model.js';
import { isClutter } from '../playground/shared/drops.js';

/** What the archives of one opening may hold between them. */
export const LIMITS = { bytes: MAX_MODEL_BYTES, files: 10_000, depth: 3 };

/** Why an archive stayed shut. */
export type Refusal = keyof typeof LIMITS | 'unreadable';

const ZIP = /\.zip$/i;

/** The upper half of code page 437, as far as it holds letters. */
const DOS_LETTERS = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ';

class Refused {
  constructor(readonly why: Refusal) {}
}

/** A name that is not marked as UTF-8 is UTF-8 all the same from macOS, and in a DOS code page from Windows. */
function decodeName(bytes: Uint8Array): string {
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
    const read = (filter: (entry: UnzipFileInfo) => boolean) =>
      unzipSync(bytes, { filter, filenameDecoder: decodeName });

    // No entry is unpacked past the size that it is listed with, so the list is enough to hold the limits.
    const entries: UnzipFileInfo[] = [];
    const spent = { ...this.spent };
    read((entry) => {
      if (!isWanted(entry)) return false;
      if (++spent.files > LIMITS.files) throw new Refused('files');
      if ((spent.bytes += entry.compression ? entry.originalSize : entry.size) > LIMITS.bytes)
        throw new Refused('bytes');
      entries.push(entry);
      return false;
    });
    this.spent = spent;

    const contents = read(isWanted);
    // fflate knows nothing of passwords, but what it makes of such an entry has the wrong length.
    if (entries.some(({ name, originalSize }) => contents[name].length !== originalSize))
      throw new Refused('unreadable');

    // As in a file manager, they go into a folder named after the archive, unless they bring that along.
    const folder = archive.name.replace(ZIP, '').split('/');
    if (entries.every(({ name }) => partsOf(name)[0] === folder.at(-1))) folder.pop();
    return entries.map(
      ({ name }) =>
        new File(
          [contents[name] as Uint8Array<ArrayBuffer>],
          [...folder, ...partsOf(name)].join('/').normalize(),
        ),
    );
  }
}
