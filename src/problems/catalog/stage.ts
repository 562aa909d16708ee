import type { Entry } from './entry.js';

export const stage = {
  'context-lost': {
    level: 'error',
    summary: 'The browser took WebGL away, and has not given it back yet.',
    explain: () =>
      'The browser has taken away its graphics context, so the picture stands still. It goes on by itself when the context comes back. If that does not happen, reload the page or restart the browser.',
  },
  'switched-off': {
    level: 'error',
    summary: 'A scene kept making the browser lose its graphics context.',
    explain: () =>
      'Drawing this scene keeps crashing the graphics context, so it is switched off to protect the rest of the page. Look for an endless loop in a shader, or use fewer copies or a smaller model, and reload the page.',
  },
} satisfies Record<string, Entry>;
