// The library speaks of servers and disks. In the playground a name stands for a file of the draft.
import type { GlElement } from '../../../src/elements/element.js';
import type { Problem } from '../../../src/index.js';
import { suggest } from '../../../src/problems/catalog/suggest.js';
import type { Fault } from '../../../src/problems/fault.js';
import { addressesOf, isOwn, isRelative, pathOf } from '../shared/addresses.js';
import { addressOf, nameKey } from '../shared/files.js';

const NOT_FOUND = /^(local-file|http-status|html-page|unreachable|mtl-missing)$/;
const HOW_TO_ADD = 'drop the file on the page or use Add files';

/** The draft's files with this name in another folder, or else the one with a name most like it. */
function filesLike(path: string, files: File[]): File[] {
  const names = files.map(({ name }) => nameKey(name));
  const meant = names.includes(nameKey(path)) ? nameKey(path) : suggest(nameKey(path), names);
  return files.filter((_, k) => names[k] === meant).slice(0, 3);
}

/** What to say of a name in the markup that is none of the draft's files. */
export function adviceOnName(address: string, files: File[]): string {
  const meant = filesLike(pathOf(address), files).map((file) => `"${addressOf(file)}"`);
  return meant.length
    ? `This draft has no file at that path. Did you mean ${meant.join(' or ')}?`
    : `This draft has no such file: ${HOW_TO_ADD}.`;
}

function adviceOnSideFile(path: string, files: File[]): string {
  const elsewhere = files.find(({ name }) => nameKey(name) === nameKey(path));
  return elsewhere
    ? `The model looks for "${path}", but this draft has it as "${elsewhere.name}". Add that file by itself, without its folder.`
    : `The model needs "${path}", which this draft lacks: ${HOW_TO_ADD}.`;
}

/** The URL of the file that a problem is about. */
function urlOf({ code, message, element }: Problem): string | undefined {
  const tag = element as GlElement;
  const faults = [...(tag.owner.problems.faults.get(tag)?.values() ?? [])];
  const details = faults
    .filter((fault) => fault.code === code && message.includes(fault.details[0] as string))
    .map((fault) => fault.details)
    .sort(([a], [b]) => `${b}`.length - `${a}`.length)[0];
  return (code === 'mtl-missing' ? (details?.[1] as Fault)?.details : details)?.[0] as string | undefined;
}

/** A problem's message, reworded if it is about a file that the draft should have. */
export function inPlaygroundTerms(problem: Problem, files: File[]): string {
  const { code, message, element } = problem;
  if (code === 'disk-path') return `${message} Here, ${HOW_TO_ADD}.`;
  const url = NOT_FOUND.test(code) && urlOf(problem);
  if (!url || !isOwn(url)) return message;
  const own = addressesOf(element.parentNode!).filter(([{ ownerElement }]) => ownerElement === element);
  const named = own.find(([, address]) => pathOf(address) === pathOf(url));
  const [attribute, address] = named ?? own[0] ?? [];
  if (!attribute || !isRelative(address)) return message;
  const advice = named ? adviceOnName(address, files) : adviceOnSideFile(pathOf(url), files);
  return `<${element.localName}> ${attribute.name}="${address}": ${advice}`;
}
