import { fault } from '../problems/fault.js';
import { asFormat, endingOf, formatOfName, OTHER_ENDINGS, type Format } from './names.js';
import { checkModelSize } from './shared/budget.js';
import { STL_FACET, STL_HEADER, stlSurplus } from './shared/stl-size.js';

/** How files start that people take for a model we read. Each byte is one character here. */
/* eslint-disable no-control-regex */
const ARCHIVES = { zip: /^PK\x03\x04/, gzip: /^\x1f\x8b/, '7z': /^7z\xbc\xaf/, RAR: /^Rar!/ };
const IMAGE = /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)/s;
const OTHER_FORMATS = {
  FBX: /^(Kaydara FBX|; FBX)/,
  Blender: /^BLENDER[-_\d]/,
  COLLADA: /<COLLADA/,
  X3D: /<X3D|^#X3D/,
  VRML: /^#VRML/,
  USD: /^(PXR-USDC|#usda)/,
  STEP: /^ISO-10303-21/,
  Rhino: /^3D Geometry File Format/,
  SketchUp: /^\xff\xfe\xff.S\0k\0e\0t\0c\0h/s,
  '3DS': /^MM....\x02\0\n\0/s,
  OFF: /^C?N?OFF\s+\d/,
  Draco: /^DRACO/,
};
/* eslint-enable no-control-regex */

const firstMatch = (table: Record<string, RegExp>, text: string) =>
  Object.keys(table).find((name) => table[name].test(text));

/**
 * Which parser reads a file. Bytes that leave no doubt win, since servers and people give files wrong names;
 * then the `format` attribute, the URL's ending, and last what the text looks like. It throws a fault for a
 * file that none of them reads.
 */
export function detectFormat(bytes: Uint8Array, url: string, format?: string): Format {
  checkModelSize(bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 8192));
  const text = start.replace(/^\xef\xbb\xbf/, '').trimStart();
  if (!text && bytes.length === start.length) throw fault('format-empty');

  // A binary STL file may start with anything.
  const surplus = stlSurplus(bytes);
  if (surplus === 0 && bytes.length > STL_HEADER) return 'stl';
  if (start.startsWith('glTF')) return 'glb';
  if (/^ply\s/i.test(text)) return 'ply';
  if (/^\{\s*"/.test(text)) return 'gltf';
  if (/^solid\b[^]*facet\s+normal/i.test(text)) return 'stl';
  refuseOthers(text, endingOf(url));

  const named = asFormat(format?.toLowerCase()) ?? formatOfName(url);
  if (named) return named;
  if (/^[ \t]*(v[ \t]+[-+.\d]|mtllib[ \t])/im.test(text)) return 'obj';
  if (/^solid\b/i.test(text) || (surplus > 0 && surplus < STL_FACET)) return 'stl';
  throw fault('format-unknown');
}

function refuseOthers(text: string, ending: string): void {
  const other = firstMatch(OTHER_FORMATS, text.slice(0, 512));
  if (other) throw fault('format-unsupported', other);
  if (/^<(!doctype|!--|\?xml|html|head|body|meta|script|div|h1|title)/i.test(text))
    throw fault('format-web-page');
  if (/^version https:\/\/(git-lfs|hawser)/.test(text)) throw fault('format-lfs-pointer');
  if (OTHER_ENDINGS.test(ending)) throw fault('format-unsupported', `.${ending}`);
  const archive = firstMatch(ARCHIVES, text);
  if (archive) throw fault('format-archive', archive);
  if (IMAGE.test(text)) throw fault('format-image');
  if (/^(\xff\xfe|\xfe\xff)/.test(text)) throw fault('format-utf-16');
  if (/^[ \t]*newmtl[ \t]/m.test(text) && !/^[ \t]*v[ \t]/m.test(text)) throw fault('format-material-file');
}
