import type { Entry } from './entry.js';
import { explainMissingChunk } from './missing-chunk.js';
import { fileAt } from './phrases.js';

export const page = {
  'no-webgl': {
    level: 'error',
    summary: 'The browser gives no WebGL2.',
    explain: () =>
      'This browser gives no WebGL2, which 3D pictures need. Turn on hardware acceleration in its settings, or try another browser.',
  },
  'missing-chunk': {
    level: 'error',
    summary: 'A part of gl-scene that loads on demand did not arrive.',
    explain: explainMissingChunk,
  },
  'bad-url': {
    level: 'error',
    summary: 'A `src` is not a URL.',
    explain: () =>
      'This is not a URL. Give a file name such as "crate.png", or a whole address that starts with https://.',
  },
  'local-file': {
    level: 'error',
    summary: 'A page opened from disk may not read the file.',
    explain: (url: string) =>
      `Browsers do not let a page opened from disk read other files, such as ${url}. Choose the file or its folder in the notice, or drop it on the scene. To have it load by itself, serve the folder over http, or use a data: URL.`,
  },
  'not-supplied': {
    level: 'error',
    summary: 'The function given to `useFiles` has no such file.',
    explain: (url: string) => `${url} is not among the files that this page was given. Add it to them.`,
  },
  'disk-path': {
    level: 'error',
    summary: 'A page on the web names a file on a disk.',
    explain: () =>
      'This is a place on one computer, which a page on the web cannot read. Upload the file beside the page, and give just its name, such as "crate.png".',
  },
  'bad-data-url': {
    level: 'error',
    summary: 'A data: URL is not valid base64.',
    explain: () =>
      'The data: URL is damaged: after "base64," it may hold only letters, digits, + and /. It was probably cut short or altered when pasted. Copy the whole of it again.',
  },
  'blocked-by-policy': {
    level: 'error',
    summary: "The page's Content Security Policy forbids a file.",
    explain: (url: string) =>
      `This page's Content-Security-Policy forbids ${url}. Copy the file to this site, or have its origin added to img-src (for a texture) or connect-src (for the rest).`,
  },
  'mixed-content': {
    level: 'error',
    summary: 'An https page names an http file.',
    explain: (url: string) =>
      `Browsers do not let an https page read ${url}. Change http:// to https://, or copy the file to your own site.`,
  },
  unreachable: {
    level: 'error',
    summary: 'A file could not be fetched: no connection, or another site without CORS.',
    explain: (url: string, foreign: boolean) =>
      foreign
        ? `Could not read ${url}. Another site must allow this with the header Access-Control-Allow-Origin (CORS). Copy the file to your own site, or check the address.`
        : `Could not reach ${url}. Check the connection and the address.`,
  },
  'http-status': {
    level: 'error',
    summary: 'The server refused a file or does not have it.',
    explain: (url: string, status: number) =>
      `The server answered ${status} for ${url}. ${status === 401 || status === 403 ? 'Make the file public.' : status === 404 ? "Check the file's name and folder; letter case matters." : 'Try again later.'}`,
  },
  'html-page': {
    level: 'error',
    summary: 'The server sent a web page in place of the file.',
    explain: (url: string) =>
      `${url} is a web page, not the file itself. Use the address of the raw file, and check that it needs no sign-in.`,
  },
  'not-an-image': {
    level: 'error',
    summary: 'The file is no image that the browser can show.',
    explain: (url: string) =>
      `${fileAt(url)} is not an image that this browser can show. ${/^data:image\/svg/i.test(url) ? 'An SVG needs its xmlns attribute, %23 for each #, and "img-src data:" under a Content-Security-Policy. Or save' : 'Save'} it as PNG, JPEG or WebP.`,
  },
  'image-scaled': {
    level: 'warning',
    summary: 'An image is larger than the device allows, and was scaled down.',
    explain: (width: number, height: number, limit: number) =>
      `The image is ${width} × ${height}, and this device allows ${limit} a side, so it was scaled down. A smaller file loads faster.`,
  },
} satisfies Record<string, Entry>;
