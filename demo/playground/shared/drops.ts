import { unpackAll, type Choice } from '../../../src/assets/chosen-files.js';
import { acceptDrops } from '../../../src/assets/file-picker.js';

/** What operating systems leave in folders. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.|__MACOSX\/|thumbs\.db$|desktop\.ini$)/i.test(path);

/** The files in what was chosen, each named by its whole path. */
export const filesIn = async (choices: (Choice | null)[]): Promise<File[]> =>
  (await unpackAll(choices.filter((choice) => !!choice)))
    .filter(([path]) => !isClutter(path))
    .map(([path, file]) => new File([file], path.normalize(), { type: file.type }));

/** Takes what is dropped anywhere on the page. The root has the class `dropping` while files are over it. */
export function onDrop(take: (files: File[]) => void): void {
  const root = document.documentElement;
  acceptDrops(
    root,
    new AbortController().signal,
    (isOver) => root.classList.toggle('dropping', isOver),
    (choices) => filesIn(choices).then(take),
  );
}
