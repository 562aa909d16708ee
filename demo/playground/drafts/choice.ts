// Which draft opens.
import { EXAMPLES } from '../examples.js';
import { allDrafts, newId, type Draft } from './store.js';

/** A draft for a link or an example. Opening one twice does not make two, and it is never one that the user wrote. */
export const draftOf = (markup: string): Draft =>
  allDrafts().find((draft) => draft.untouched && draft.markup === markup) ?? {
    id: newId(),
    saved: Date.now(),
    markup,
    files: [],
    untouched: true,
  };

/** The one that was changed last, so never a stranger's link, else the first example. */
export const latestWork = (): Draft =>
  allDrafts().find(({ untouched }) => !untouched) ?? draftOf(Object.values(EXAMPLES)[0]);

export const newDraft = (): Draft => draftOf(EXAMPLES['Start small']);

export const isBareExample = ({ markup, files }: Draft): boolean =>
  !files.length && Object.values(EXAMPLES).includes(markup);
