import type { Entry } from './entry.js';

export const handles = {
  'handle-range': {
    level: 'error',
    summary: "A handle's `max` is below its `min`.",
    explain: (axis: string, min: number, max: number) =>
      `The handle's ${axis} would run from ${min} down to ${max}. Make max at least as great as min.`,
  },
  'restless-handle': {
    level: 'error',
    summary: "A handle's place depends on the handle itself.",
    explain: () =>
      'This handle never comes to rest: its value, its bounds or the mesh that it is on use its own name. Take its name out of those formulas.',
  },
  'handle-elsewhere': {
    level: 'error',
    summary: 'A handle is `on` a mesh of another scene.',
    explain: () =>
      'The mesh with this id is not in the same <gl-scene>. If two meshes on the page have this id, give each its own.',
  },
} satisfies Record<string, Entry>;
