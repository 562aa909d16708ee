/** The bytes of a text that has one in each character, as `atob` gives. */
export function bytesOfBinary(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < bytes.length; k++) bytes[k] = text.charCodeAt(k);
  return bytes;
}

/** Reads a data: URL without the network layer, where a page's policy may refuse it. It throws on bad base64. */
export function dataUrlBytes(url: string): Uint8Array<ArrayBuffer> {
  const head = url.slice(0, url.indexOf(',') + 1);
  const body = unescape(url.slice(head.length));
  return bytesOfBinary(/base64,/i.test(head) ? atob(body) : body);
}
