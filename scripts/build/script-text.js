// How a classic script is named and written.
import { createHash } from 'node:crypto';

export const contentHash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 8);

export const escapeNonAscii = (code) =>
  code.replace(/[^\0-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** A page reads its scripts in its own encoding, which on disk may be Latin-1 or UTF-16. A byte-order mark wins. */
export const forAnyEncoding = (code) => `\ufeff${escapeNonAscii(code)}`;

/** Code for `document.currentScript` that an element of that name cannot hide. */
export const CURRENT_SCRIPT = 'Reflect.get(Document.prototype,"currentScript",document)';

/** A script that hands AMD modules to the loader, which leaves `define` on the script's element. */
export const chunkScript = (modules) => `(define=>{${modules.join('\n')}})(${CURRENT_SCRIPT}.define)`;
