// The library speaks to the author of a page, of addresses and attributes. Here the reader has only dropped files.
import type { Problem } from '../../src/index.js';
import { baseName } from '../playground/shared/files.js';
import { listed } from '../playground/shared/text.js';
import { LIMITS, type Refusal } from './archives.js';
import type { Opening } from './opening.js';

export interface Message {
  level: Problem['level'];
  text: string;
}

const FORMATS = 'glTF, GLB, OBJ, STL or PLY';
const UNPACK = 'Unpack it yourself, and open the folder.';

const REWORDED: Partial<Record<Problem['code'], string>> = {
  'format-unknown': `This is not a ${FORMATS} file. Export the model as one of those.`,
  'format-web-page': 'This is a web page that was saved in place of a model. Download the file itself.',
  'format-lfs-pointer':
    'This is only a note that Git LFS leaves in place of a model. Download the real file.',
  'format-archive': `This is an archive, and only those named .zip open here. ${UNPACK}`,
  'format-image': 'This is an image, not a model.',
  'format-material-file':
    'This is an MTL file, which holds only materials. Open it together with its OBJ file.',
  'mtl-empty': 'The MTL file holds no materials, so the model has no colours of its own. Export it again.',
  'download-broken': 'A file could not be read. It may have changed since you chose it, so open it again.',
};

const REFUSALS: Record<Refusal, string> = {
  bytes: `unpacks to more than the limit of ${LIMITS.bytes / 2 ** 20} MB`,
  files: `holds more than the limit of ${LIMITS.files.toLocaleString('en')} files`,
  depth: `lies inside ${LIMITS.depth} other archives, which is past the limit`,
  unreadable: 'is damaged, has a password, or is packed in an unusual way',
};

const error = (text: string): Message => ({ level: 'error', text });
const warning = (text: string): Message => ({ level: 'warning', text });

const quoted = (paths: string[]): string => listed([...new Set(paths.map((path) => `"${baseName(path)}"`))]);
const namesOf = (files: File[]): string => quoted(files.map(({ name }) => name));

export const aboutRefusal = (archive: File, why: Refusal): Message =>
  error(`${namesOf([archive])} ${REFUSALS[why]}. ${UNPACK}`);

export const aboutNoModel = (files: File[]): Message =>
  error(
    files.length
      ? `There is no model in what you opened: ${namesOf(files)}. Open a ${FORMATS} file, together with its other files.`
      : 'There is no file in what you opened.',
  );

/** The names come last, since they may be long enough to push what follows off a phone. */
function aboutMissing(paths: string[]): Message {
  const [what, them] = paths.length > 1 ? ['files that were', 'them'] : ['a file that was', 'it'];
  return error(
    `The model needs ${what} not opened with it. Drop or open ${them} too, or its whole folder. Missing: ${quoted(paths)}.`,
  );
}

/** The viewer finds more than a page with its markup would. */
function aboutMoved(moved: [path: string, file: File][]): Message {
  const pairs = moved.map(([path, { name }]) => `"${name}" for "${path}"`);
  return warning(
    `The viewer took ${listed(pairs)}. On your own site, a file must be just where the model names it.`,
  );
}

export function aboutFiles(opening: Opening, hasFailed: boolean): Message[] {
  const { missing, added, asked } = opening;
  const moved = [...asked].filter((pair): pair is [string, File] => !!pair[1] && pair[1].name !== pair[0]);
  const isUseless = added.length > 0 && !added.some((file) => opening.hasAskedFor(file));
  return [
    missing.length > 0 && aboutMissing(missing),
    isUseless && warning(`The model does not ask for ${namesOf(added)}.`),
    moved.length > 0 && !hasFailed && aboutMoved(moved),
  ].filter((message) => !!message);
}

export const aboutProblems = (problems: Problem[]): Message[] =>
  problems
    // `aboutFiles` names all that is missing at once.
    .filter(({ code }) => code !== 'not-supplied' && code !== 'mtl-missing')
    .map(({ level, code, message }) => ({
      level,
      text: REWORDED[code] ?? message.replace(/^<gl-\w+>( [\w-]+="[^"]*")?: /, ''),
    }));
