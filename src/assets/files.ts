import { dataUrlBytes } from '../formats/shared/data-url.js';
import { fault } from '../problems/fault.js';

export const files = {
  /** Finds a file that the reader chose or dropped, to stand in for a URL. It may throw a fault. */
  standIn: undefined as ((url: string) => Blob | undefined) | undefined,
};

export function absoluteUrl(src: string, base = document.baseURI): string {
  try {
    return new URL(src, base).href;
  } catch {
    throw fault('bad-url');
  }
}

/** It throws on bad base64. */
export const dataBlob = (url: string): Blob => new Blob([dataUrlBytes(url)]);
