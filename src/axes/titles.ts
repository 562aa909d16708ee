import { splitOutsideBrackets } from '../values/brackets.js';

/** Titles are divided by semicolons if there are any, else by commas, else by spaces. A unit stays with its word. */
export function titlesIn(text: string): string[] {
  for (const mark of [/[;；]/, /[,，、]/]) {
    const titles = splitOutsideBrackets(text.replace(/[;,]$/, ''), mark);
    if (titles.length > 1) return titles.map((title) => title.trim());
  }
  const titles: string[] = [];
  for (const word of splitOutsideBrackets(text, /\s/).filter(Boolean))
    titles.push(titles.length && /^[([]/.test(word) ? `${titles.pop()} ${word}` : word);
  return titles;
}
