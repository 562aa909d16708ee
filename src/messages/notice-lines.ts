import { readablePath } from '../assets/chosen-files.js';
import type { Problem } from '../elements/problem-log.js';
import { allOf } from '../problems/catalog/phrases.js';

const MAX_SHOWN = 5;
const MAX_NAMED = 3;

/** One paragraph for all the files that the browser keeps from a page on disk. */
function aboutRefused(urls: string[]): string {
  const paths = [...new Set(urls.map(readablePath))];
  const names = paths.map((path) => path.slice(path.lastIndexOf('/') + 1));
  const distinct = [...new Set(names)];
  const listed = distinct.slice(0, MAX_NAMED).map((name) => `"${name}"`);
  if (distinct.length > MAX_NAMED) listed.push(`${distinct.length - MAX_NAMED} more`);
  const remedy =
    distinct.length < names.length
      ? "Some share a name, so choose the page's whole folder, or drop it here."
      : `Choose ${names.length > 1 ? 'them or their' : 'it or its'} folder, or drop either here.`;
  return (
    `Browsers do not let a page opened from disk read ${allOf(listed)} without your say. ` +
    `${remedy} Nothing is uploaded. On a web server, files load by themselves.`
  );
}

/** The paragraphs of a notice. `refused` holds the URLs of local files. */
export function noticeLines(problems: Problem[], refused: string[]): string[] {
  const errors = problems.filter(({ level, code }) => level === 'error' && code !== 'local-file');
  const lines = errors.slice(0, MAX_SHOWN).map(({ message }) => message);
  if (refused.length) lines.unshift(aboutRefused(refused));
  if (errors.length > MAX_SHOWN) lines.push(`${errors.length - MAX_SHOWN} more in the browser's console.`);
  return lines;
}
