const MAX_NAMED = 6;

export function listed(names: string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export const escapeText = (text: string): string => text.replace(/&(?!\s)/g, '&amp;').replaceAll('<', '&lt;');

export const escapeValue = (text: string): string => escapeText(text).replaceAll('"', '&quot;');
