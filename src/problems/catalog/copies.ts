import type { Entry } from './entry.js';
import { counted, didYouMean, quote, shorten } from './phrases.js';

export const copies = {
  'index-name': {
    level: 'error',
    summary: 'A word in `index` cannot name an index.',
    explain: (name: string) =>
      `${quote(name)} cannot name an index. Give each a different name that starts with a letter, such as index="a b c". The names t, u, v, pi and tau are taken.`,
  },
  'index-count': {
    level: 'error',
    summary: '`index` has not one name for each number of `count`.',
    explain: (names: number, axes: number) =>
      `Its index has ${counted(names, 'name')}, but its count has ${counted(axes, 'number')}. Give one name for each, as in count="5 3" index="a b".`,
  },
  'missing-source': {
    level: 'error',
    summary: "No element has the id in a group's `src`.",
    explain: (id: string, ids: string[]) =>
      `Nothing on the page has the id ${quote(id)}.${didYouMean(id, ids, '#') || ' Give that id to a <gl-group> or a <template>.'}`,
  },
  'wrong-source': {
    level: 'error',
    summary: "A group's `src` names an element that is no group or template.",
    explain: (tag: string) =>
      `This is the id of a <${tag}>. Put that in a <gl-group> or a <template>, and move the id there.`,
  },
  'group-file': {
    level: 'error',
    summary: "A group's `src` names a file.",
    explain: (url: string) =>
      `A group's src is the #id of another group or of a <template>. To show a model, write <gl-mesh src=${quote(url)}>.`,
  },
  'source-cycle': {
    level: 'error',
    summary: 'A group is drawn inside itself.',
    explain: (path: string[]) =>
      `This would be drawn inside itself without end: ${shorten(path.map((id) => `#${id}`).join(' → '))}. Remove one of these src attributes.`,
  },
} satisfies Record<string, Entry>;
