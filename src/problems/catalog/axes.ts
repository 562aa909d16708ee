import type { Entry } from './entry.js';

export const axes = {
  'empty-range': {
    level: 'error',
    summary: 'Both ends of an axis are the same.',
    explain: (name: string, end: number) =>
      `The axis starts and ends at ${end}, so it is fitted to the content instead. Give two different ends, such as ${name}="${end} ${end + 1}".`,
  },
  'copied-axes': {
    level: 'error',
    summary: 'Axes stand in a group with copies.',
    explain: () =>
      'stands in a group with copies, and axes are drawn only once. Put the group inside the axes, or write one <gl-axes> for each plot.',
  },
  'too-many-titles': {
    level: 'error',
    summary: 'Axes have more than three titles.',
    explain: (count: number) =>
      `This reads as ${count} titles, and there are three axes. Put commas between titles that have spaces, as in titles="Body mass, Age, Height", or semicolons between titles that have commas.`,
  },
} satisfies Record<string, Entry>;
