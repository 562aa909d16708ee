import type { Clip, Model } from '../formats/shared/model.js';
import { idOf, shared } from '../scene/identity.js';
import type { Choice } from '../values/words.js';

const plain = (name: string): string => name.trim().normalize().toLowerCase();

/** The index of this name, in any case, or else the index that the word is. No word is the first. */
function indexOf(names: string[], word: string): number | undefined {
  const number = Math.round(Number(word.normalize('NFKC')));
  return [names.indexOf(word), names.map(plain).indexOf(plain(word)), number].find(
    (index) => index >= 0 && index < names.length,
  );
}

/** What a choice comes to. With neither field, nothing is asked for. */
export interface Chosen<T> {
  found?: T;
  /** The text that names nothing. */
  unknown?: string;
}

/** A bare attribute asks for something, so an empty text counts only from an input. */
const asksForNothing = (text: string, isInput: boolean): boolean =>
  text ? /^(none|off|false)$/i.test(text) : isInput;

/** What `find` makes of an attribute's text, or else of the input that this names. */
function choose<T>(choice: Choice | null | undefined, find: (text: string) => T | undefined): Chosen<T> {
  if (!choice) return {};
  const own = find(choice.text);
  if (own !== undefined) return { found: own };
  // The input may be further down the page.
  if (choice.input === undefined && document.readyState === 'loading') return {};
  const text = choice.input?.trim() ?? choice.text;
  const found = text ? find(text) : undefined;
  return found !== undefined || asksForNothing(text, choice.input !== undefined)
    ? { found }
    : { unknown: text };
}

/** Chooses one of a model's variants or cameras, by its index. */
export const chooseIndex = (choice: Choice | null | undefined, names: string[]): Chosen<number> =>
  choose(choice, (text) => indexOf(names, text));

/** A name may hold spaces or commas, so a list is read in the way that leaves the most of it in one piece. */
function indicesOf(names: string[], text: string): number[] | undefined {
  const readings = [[text], ...[/\s*,\s*/, /[\s,]+/].map((gap) => text.split(gap).filter(Boolean))];
  const listed = readings
    .map((words) => words.map((word) => indexOf(names, word)))
    .find((indices): indices is number[] => indices.length > 0 && !indices.includes(undefined));
  return listed ?? (text === '*' && names.length ? [...names.keys()] : undefined);
}

/** Clips on one timeline, as long as the longest. Where two move the same thing, the later one wins. */
const together = (clips: Clip[]): Clip =>
  shared(`clips ${clips.map(idOf)}`, () => ({
    name: '',
    duration: clips.reduce((longest, { duration }) => Math.max(longest, duration), 0),
    channels: clips.flatMap(({ channels }) => channels),
    partChannels: clips.flatMap(({ partChannels }) => partChannels),
  }));

export const clipNames = ({ clips }: Model): string[] => clips.map(({ name }) => name);
export const cameraNames = ({ cameras = [] }: Model): string[] => cameras.map(({ name }) => name);

export function chooseClip(choice: Choice | null | undefined, model: Model): Chosen<Clip> {
  const names = clipNames(model);
  const { found, unknown } = choose(choice, (text) => indicesOf(names, text));
  const clips = found?.map((index) => model.clips[index]) ?? [];
  return {
    found: clips.length > 1 ? together(clips) : clips[0],
    unknown: unknown?.split(/\s*,\s*/).find((word) => word && !indicesOf(names, word)) ?? unknown,
  };
}
