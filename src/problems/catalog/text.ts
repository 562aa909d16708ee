import type { Entry } from './entry.js';

export const text = {
  'font-failed': {
    level: 'warning',
    summary: 'The web font of a `text` could not be loaded.',
    explain: (family: string) =>
      `A web font of ${family} could not be loaded, so the letters are in the next font that there is. Check the address in its @font-face rule.`,
  },
  'text-blank': {
    level: 'warning',
    summary: 'A `text` has no letter with a shape.',
    explain: () =>
      'None of its characters has a shape in this font. Use other characters, or another font-family.',
  },
  'text-unreadable': {
    level: 'error',
    summary: 'The browser does not let the page read the shapes of letters.',
    explain: () =>
      'This browser keeps the pixels of a canvas from the page, and solid letters are traced from them. Allow canvas data for this site, or use <gl-label> for the text.',
  },
} satisfies Record<string, Entry>;
