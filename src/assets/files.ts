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

/** Reads a data: URL without the network layer, where a page's policy may refuse it. It throws on bad base64. */
export function dataBlob(url: string): Blob {
  const head = url.slice(0, url.indexOf(',') + 1);
  const body = unescape(url.slice(head.length));
  const text = /base64,/i.test(head) ? atob(body) : body;
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < bytes.length; k++) bytes[k] = text.charCodeAt(k);
  return new Blob([bytes]);
}
