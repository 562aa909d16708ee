import type { Entry } from './entry.js';

export const buttons = {
  'button-failed': {
    level: 'error',
    summary: 'The browser refused what one of the `buttons` asked for.',
    explain: (label: string, reason: string) => `"${label}" did not work. ${reason}`,
  },
} satisfies Record<string, Entry>;
