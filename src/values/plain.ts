const LOOK_ALIKES = '−–、×·⋅∗÷∕\u200b';
const MEANINGS = '--,****// ';

/** Text with what word processors and IMEs type put back into ASCII. Full NFKC would read 10³ as 103. */
export const clean = (text: string): string =>
  text
    .replace(/[⁰¹²³⁴-⁻ⁿ]+/g, (power) => `^(${power.normalize('NFKC')})`)
    .replace(
      /[^\0-~]/g,
      (c) => MEANINGS[LOOK_ALIKES.indexOf(c)] ?? (/[！-～]/.test(c) ? c.normalize('NFKC') : c.trim() || ' '),
    )
    .trim();

/** The numbers of a text that has only decimal literals, spaces and commas, where nothing is in doubt. */
export function scanNumbers(text: string): number[] | undefined {
  const numbers: number[] = [];
  let commas = 0;
  let spaced = false;
  let tight = false;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code === 44 /* , */) {
      if (commas++ || !numbers.length) return;
      tight ||= text[at + 1] > ' ';
    } else if (code > 32) {
      const start = at;
      let digits = 0;
      let divisor = 0;
      let simple = true;
      for (; code > 32 && code !== 44; code = ++at < text.length ? text.charCodeAt(at) : 0) {
        if (code > 47 && code < 58) {
          digits = digits * 10 + code - 48;
          divisor *= 10;
        } else if (code === 46 /* . */ && !divisor) divisor = 1;
        else if (code > 57 && code !== 101 /* e */) return;
        else simple &&= code === 45 /* - */ && at === start;
      }
      // A whole number of up to 15 digits is exact, so one division rounds as Number does.
      const number =
        simple && digits && at - start < 16
          ? (text[start] === '-' ? -digits : digits) / (divisor || 1)
          : +text.slice(start, at);
      if (number !== number) return;
      if (numbers.push(number) > 1 && !commas) spaced = true;
      commas = 0;
      at--;
    }
  }
  // Both kinds of gap may mean decimal commas.
  if (spaced && tight) return;
  // A list that has grown has room to spare, which every tag would keep.
  return numbers.slice();
}

/** A copy of the numbers in a property value, if it holds nothing else. */
export function copyNumbers(raw: unknown, numbers: number[] = [], depth = 0): number[] | undefined {
  if (typeof raw === 'number') numbers.push(raw);
  else if (depth < 4 && (Array.isArray(raw) || ArrayBuffer.isView(raw))) {
    const list = raw as unknown[];
    for (let k = 0; k < list.length; k++) {
      const item = list[k];
      if (typeof item === 'number') numbers.push(item);
      else if (!copyNumbers(item, numbers, depth + 1)) return;
    }
  } else return;
  return numbers;
}

export const isName = (text: string): boolean => /^[\p{L}_][\p{L}\p{M}\d_]*$/u.test(text);
