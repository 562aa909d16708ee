import { fault } from '../problems/fault.js';
import type { Kind } from './parse.js';
import { clean } from './plain.js';
import { keyword, text } from './words.js';

/** A keyword, or the URLs of one image or six. */
export type EnvironmentChoice = 'none' | 'on' | 'studio' | 'sky' | string[];

const KEYWORD = keyword('none on studio sky', 'on');

/** A gap after a file's ending or before a scheme. A name may hold spaces, and a data: URL holds a comma. */
const BETWEEN_FILES =
  /(\.(?:png|jpe?g|webp|avif|gif|svg|bmp|hdr))[\s,]+|([^\s,])[\s,]+(?=data:|blob:|https?:)/gi;

function urlsIn(list: string): string[] {
  const words = list.split(/,?\s+/);
  const urls =
    words.length === 6 && !list.includes('<') && words.every((word) => /[./]/.test(word))
      ? words
      : list.replace(BETWEEN_FILES, '$1$2\0').split('\0').filter(Boolean);
  if (urls.length !== 1 && urls.length !== 6) throw fault('environment-count', urls.length);
  return urls;
}

const isAddress = (value: string): boolean => /[./:]/.test(value) && isNaN(+value);

/** An input may hold a keyword, a switch or an address. */
export const environment: Kind<EnvironmentChoice> = {
  read(raw, names) {
    const value = text.read(raw, names);
    if (isAddress(value)) return urlsIn(value);
    if (/^skybox$/i.test(value)) return 'on';
    const input = /^(none|studio|sky|on|off|true|false|yes|no|\d*)$/i.test(value)
      ? undefined
      : names.read(clean(value));
    return input && isAddress(input) ? urlsIn(input.trim()) : KEYWORD.read(value, names);
  },
};
