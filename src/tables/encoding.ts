import { fault } from '../problems/fault.js';

/** The languages in which Excel saves plain "CSV" as Windows-1252. */
const WESTERN = /^(af|ca|da|de|en|es|eu|fi|fr|ga|gl|id|is|it|ms|nb|nl|nn|no|pt|sv|sw)\b/i;

/** A file's text. One that is not Unicode is read only where its encoding is beyond fair doubt. */
export function decodeTable(bytes: Uint8Array): string {
  const unicode = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()] ?? 'utf-8';
  try {
    return new TextDecoder(unicode, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder('windows-1252').decode(bytes);
    const language = document.documentElement.lang || navigator.language;
    // Other scripts come out as long runs of accented letters and signs.
    if (unicode === 'utf-8' && WESTERN.test(language) && !/[^\0-~]{3}/.test(text)) return text;
    throw fault('table-not-text', text.startsWith('PK'));
  }
}
