/** The pieces of a text between the marks that stand outside all brackets. */
export function splitOutsideBrackets(text: string, mark: RegExp): string[] {
  const pieces = [''];
  let depth = 0;
  for (const letter of text) {
    if ('([{（'.includes(letter)) depth++;
    if (')]}）'.includes(letter)) depth = Math.max(0, depth - 1);
    if (!depth && mark.test(letter)) pieces.push('');
    else pieces[pieces.length - 1] += letter;
  }
  return pieces;
}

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
