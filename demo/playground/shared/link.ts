// The link format. docs/playground.md states it, and links that people have stored must open for ever.
import { Unzlib, zlibSync } from 'fflate';
import { fromUint8Array, toUint8Array } from 'js-base64';

const VERSION = 1;
const MAX_BYTES = 1_000_000;
/** A piece is inflated whole, up to a thousandfold, before we can count it. */
const PIECE_BYTES = 1024;
/** A link, also one that is cut off after its version, or has lost the = before zlib's usual first letter. */
const LINK_START = /^#v(\d*\W*$|\d+[=e])/;

const LIMIT = `A link holds at most ${MAX_BYTES.toLocaleString('en')} bytes of markup`;
const CUT_OFF =
  'This link is cut off or damaged. Some mail and chat programs shorten long links: copy all of it, or ask for it again.';

/** The fragment, with its #, that carries this markup. It rejects with words for the user. */
export async function packLink(markup: string): Promise<string> {
  const bytes = new TextEncoder().encode(markup);
  if (bytes.length > MAX_BYTES) throw Error(`${LIMIT}, and this is more. Use Download HTML instead.`);
  return `#v${VERSION}=${fromUint8Array(zlibSync(bytes), true)}`;
}

/** The checksum that ends a zlib stream, which fflate does not look at. */
function adler32(bytes: number[]): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) high = (high + (low = (low + byte) % 65521)) % 65521;
  return high * 65536 + low;
}

/** Gives nothing for what is past the limit, and throws for what is damaged. Safari before 16.4 cannot inflate by itself. */
function inflate(packed: Uint8Array): string | undefined {
  const bytes: number[] = [];
  const stream = new Unzlib((part) => part.forEach((byte) => bytes.push(byte)));
  for (let sent = 0; sent < packed.length;) {
    stream.push(packed.subarray(sent, (sent += PIECE_BYTES)), sent >= packed.length);
    if (bytes.length > MAX_BYTES) return;
  }
  if (adler32(bytes) !== new DataView(packed.slice(-4).buffer).getUint32(0)) throw Error('Wrong checksum');
  return new TextDecoder().decode(Uint8Array.from(bytes));
}

/** The markup in a fragment, or nothing for one that is no link, such as #top. It rejects with words for the user. */
export async function unpackLink(fragment: string): Promise<string | undefined> {
  // Mail programs wrap lines, escape the =, and take the sentence's last mark for part of the link.
  const whole = unescape(fragment).replace(/\s/g, '');
  if (!LINK_START.test(whole)) return;
  const [, version, data] = /^#v(\d+)=?([\w-]*)/.exec(whole) ?? [];
  if (+version > VERSION)
    throw Error(
      `This link has format ${+version}, from a newer gl-scene, and this page reads up to format ${VERSION}. Open it on the site that made it, or update this one.`,
    );
  let markup;
  try {
    markup = inflate(toUint8Array(data));
  } catch {
    throw Error(CUT_OFF);
  }
  if (markup === undefined) throw Error(`${LIMIT}. This one unpacks to more, so it was not opened.`);
  return markup;
}
