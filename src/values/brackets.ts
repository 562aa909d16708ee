/** The place of the bracket that closes the one at `start`, or else the text's end. With none there, `start` itself. */
export function closingBracket(text: string, start = 0): number {
  for (let open = 0; start < text.length; start++)
    if (!(open += +(text[start] === '(') - +(text[start] === ')'))) break;
  return start;
}

/** The matches of `mark` that stand outside all brackets. */
export function* marksOutsideBrackets(text: string, mark: RegExp): Generator<RegExpExecArray> {
  let depth = 0;
  for (const match of text.matchAll(new RegExp(`([([{（])|([)\\]}）])|${mark.source}`, 'g')))
    if (match[1]) depth++;
    else if (match[2]) depth &&= depth - 1;
    else if (!depth) yield match;
}

/** The pieces of a text between those matches. */
export function splitOutsideBrackets(text: string, mark: RegExp): string[] {
  const pieces: string[] = [];
  let from = 0;
  for (const { 0: found, index } of marksOutsideBrackets(text, mark)) {
    pieces.push(text.slice(from, index));
    from = index + found.length;
  }
  return [...pieces, text.slice(from)];
}
