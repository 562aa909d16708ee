import type { Entry } from './entry.js';
import { figure } from './phrases.js';

export const trails = {
  'still-trail': {
    level: 'warning',
    summary: 'A mesh has a `trail`, and no formula moves it.',
    explain: () =>
      'A trail is worked out from the formulas of the mesh and its groups, and none of them moves it with t. Try position="cos(t) 0 sin(t)".',
  },
  'backward-trail': {
    level: 'error',
    summary: 'A `trail` is below zero.',
    explain: () => 'A trail is a number of seconds, and cannot be negative. Try trail="3".',
  },
  'long-trails': {
    level: 'error',
    summary: "The trails of a mesh's copies have too many segments.",
    explain: (count: number, most: number) =>
      `These trails would have ${figure(count)} segments, at 64 a second for each copy. The limit is ${figure(most)}. Make trail shorter, or count smaller.`,
  },
} satisfies Record<string, Entry>;
