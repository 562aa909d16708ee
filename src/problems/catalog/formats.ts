import type { Entry } from './entry.js';
import { figure } from './phrases.js';

const AGAIN = 'Download or export it again.';
const SUPPORTED = 'glTF, GLB, OBJ, STL or PLY';
const SIMPLIFY = 'Simplify it, for example with the Decimate modifier in Blender.';

const line = (format: string, at: number, text: string) => `Line ${at} of the ${format} file, "${text}",`;

function howToConvert(format: string): string {
  if (format === '.3mf')
    return 'Export the model as STL or OBJ from the program that made it, or from a slicer.';
  return /^(STEP|\.(ste?p|ige?s|f3d|sldprt|dwg|dxf))$/.test(format)
    ? 'Export the model as STL, OBJ or GLB from the program that made it. FreeCAD converts STEP and IGES.'
    : 'Export the model as GLB from the program that made it, or from Blender (File, Export, glTF 2.0).';
}

/** Telling a file's format, and reading OBJ, MTL, STL and PLY. */
export const formats = {
  'format-empty': {
    level: 'error',
    summary: 'A model file with nothing in it.',
    explain: () => `The file is empty. ${AGAIN}`,
  },
  'format-unknown': {
    level: 'error',
    summary: 'A file that is no known kind of model.',
    explain: () =>
      `This does not look like a ${SUPPORTED} file. Check the address. If it is one of those, say which, as in format="obj".`,
  },
  'format-unsupported': {
    level: 'error',
    summary: 'A model in a format that gl-scene does not read, such as FBX.',
    explain: (name: string) =>
      `gl-scene does not read ${name} files, only ${SUPPORTED}. ${howToConvert(name)}`,
  },
  'format-web-page': {
    level: 'error',
    summary: 'A web page in place of a model.',
    explain: () =>
      'The address gives a web page, not a model: perhaps a preview, a sign-in form or a "not found" page. Use the address of the file itself (on GitHub, the "Raw" link), or put a copy beside your page.',
  },
  'format-lfs-pointer': {
    level: 'error',
    summary: 'A Git LFS pointer in place of a model.',
    explain: () =>
      'The file is a Git LFS pointer, a short note that stands in for the model. Run "git lfs pull", or download the real file, and publish that.',
  },
  'format-archive': {
    level: 'error',
    summary: 'A zip or other archive in place of a model.',
    explain: (kind: string) =>
      `This is a ${kind} archive. Unpack it, keep its files together, and point src at the ${SUPPORTED} file inside.`,
  },
  'format-image': {
    level: 'error',
    summary: 'An image in place of a model.',
    explain: () =>
      'This is an image, not a model. To put it on a shape, write <gl-texture src="…"> inside the mesh.',
  },
  'format-material-file': {
    level: 'error',
    summary: 'An MTL file in place of its OBJ file.',
    explain: () =>
      'This is an MTL file, which holds only materials. Point src at the OBJ file that came with it.',
  },
  'format-utf-16': {
    level: 'error',
    summary: 'A text model saved as UTF-16.',
    explain: () => 'The file is saved as UTF-16 ("Unicode"). Open it in a text editor and save it as UTF-8.',
  },
  'format-too-many-triangles': {
    level: 'error',
    summary: 'An OBJ, STL or PLY model of more than 50 million triangles.',
    explain: (count: number) =>
      `The model has ${figure(count)} triangles, and the limit is 50 million. ${SIMPLIFY}`,
  },
  'format-polygon-too-large': {
    level: 'error',
    summary: 'A concave face with too many corners.',
    explain: (corners: number, limit: number) =>
      `A concave face has ${figure(corners)} corners, and the limit is ${figure(limit)}. Export the model again with "Triangulate" on.`,
  },
  'format-no-geometry': {
    level: 'error',
    summary: 'An OBJ, STL or PLY file with nothing to draw.',
    explain: (format: string) =>
      `Read as ${format}, the file has no faces, lines or points. Check that it is ${format}, and that something was selected when it was exported.`,
  },
  'format-cut-off': {
    level: 'error',
    summary: 'An OBJ, STL or PLY file that ends too soon.',
    explain: (format: string, expected: string) =>
      `The ${format} file is cut off: it ends where ${expected} should be. ${AGAIN}`,
  },
  'format-count': {
    level: 'error',
    summary: 'A header that promises more than its file holds.',
    explain: (format: string, count: number, things: string, room: number) =>
      `The ${format} header promises ${figure(count)} ${things}, but the file holds at most ${figure(room)}. It is cut off, or the count is wrong. ${AGAIN}`,
  },
  'format-surplus': {
    level: 'error',
    summary: 'A file that holds more than its header says.',
    explain: (format: string) =>
      `The ${format} file goes on past the counts in its header, and that part is not drawn. Correct the counts, or export it again.`,
  },
  'format-syntax': {
    level: 'error',
    summary: 'A line of an OBJ, STL or PLY file that cannot be read.',
    explain: (format: string, at: number, text: string, expected: string, found: string, last: boolean) =>
      `${line(format, at, text)} ${found ? `has "${found}"` : 'ends'} where ${expected} should be. ` +
      (last ? `The file may be cut off. ${AGAIN}` : 'Correct the line, or export the model again.'),
  },
  'format-not-finite': {
    level: 'warning',
    summary: 'Vertices that are not numbers.',
    explain: (format: string) =>
      `Some vertices of the ${format} file are "nan" or infinite, and leave holes. Remove them in a modelling program.`,
  },
  'obj-index': {
    level: 'error',
    summary: 'An OBJ face that points past its vertices.',
    explain: (at: number, text: string, kind: 'v' | 'vt' | 'vn', index: number, count: number) =>
      `${line('OBJ', at, text)} uses ${{ v: 'vertex', vt: 'texture coordinate', vn: 'normal' }[kind]} ${index}, but ` +
      (index
        ? `there are ${figure(count)} "${kind}" lines${index < 0 ? ' before it' : ''}. `
        : 'OBJ counts from 1. ') +
      'Correct the number, or export the model again.',
  },
  'obj-no-space': {
    level: 'error',
    summary: 'An OBJ statement with no space after its keyword.',
    explain: (at: number, text: string) =>
      `${line('OBJ', at, text)} needs spaces between its parts, as in "v 1 2 3".`,
  },
  'obj-skipped': {
    level: 'warning',
    summary: 'OBJ lines that were passed over.',
    explain: (at: number, text: string, count: number) =>
      `${line('OBJ', at, text)} is not a known statement or a face of three or more corners, and was passed over` +
      `${count > 1 ? `, with ${figure(count - 1)} more` : ''}. Correct it, or start it with # to make it a comment.`,
  },
  'obj-free-form': {
    level: 'error',
    summary: 'Free-form curves or surfaces in an OBJ file.',
    explain: () =>
      'The OBJ file has free-form (NURBS) curves or surfaces, which are not drawn. Export it as a polygon mesh.',
  },
  'obj-points-only': {
    level: 'warning',
    summary: 'An OBJ file with vertices alone.',
    explain: () =>
      'The OBJ file has no faces ("f" lines), so its vertices are drawn as points. If it is not a point cloud, it may be cut off: download or export it again.',
  },
  'obj-faces-missing': {
    level: 'error',
    summary: 'An OBJ file that ends before its faces.',
    explain: () =>
      `The OBJ file has texture coordinates but no faces ("f" lines), so it is probably cut off. ${AGAIN}`,
  },
  'obj-too-many-libraries': {
    level: 'error',
    summary: 'An OBJ file that names too many MTL files.',
    explain: (count: number, limit: number) =>
      `The OBJ file names ${figure(count)} MTL files, and the limit is ${limit}. Join them into one.`,
  },
  'mtl-missing': {
    level: 'warning',
    summary: 'An MTL file that did not load.',
    /** The second detail is the fault of the failed load, for a notice that offers to pick local files. */
    explain: (...[file]: [file: string, cause: unknown]) =>
      `The material file "${file}" did not load, so the model has no colours or textures of its own. Put it beside the OBJ file, under exactly that name.`,
  },
  'name-encoding': {
    level: 'error',
    summary: 'A model names another file in an encoding that is not UTF-8.',
    explain: (file: string) =>
      `The model names its file "${file}" in an old encoding, such as a Windows code page, so that file cannot be found. Save the file that names it as UTF-8, or rename the files with plain letters and export again.`,
  },
  'mtl-empty': {
    level: 'warning',
    summary: 'An MTL file with no materials.',
    explain: (file: string) =>
      `The material file "${file}" has no "newmtl" line, so the model has no colours of its own. Check that the address gives the MTL file, not a web page, and that it is saved as UTF-8.`,
  },
  'mtl-unknown-material': {
    level: 'warning',
    summary: 'A material that no MTL file defines.',
    explain: (name: string, count: number, files: string[]) =>
      `The OBJ file uses the material "${name}"${count > 1 ? ` and ${figure(count - 1)} more` : ''}, ` +
      (files.length
        ? `which "${files.join('", "')}" does not define. Add "newmtl ${name}" there, or correct the name.`
        : 'but names no material file. Add a line such as "mtllib model.mtl" at its top.'),
  },
  'mtl-skipped': {
    level: 'warning',
    summary: 'An MTL line that cannot be read.',
    explain: (file: string, at: number, text: string) =>
      `Line ${at} of "${file}", "${text}", was passed over. It should have one number or three, with spaces between, as in "Kd 1 0.5 0".`,
  },
  'stl-no-end': {
    level: 'error',
    summary: 'A text STL file with no last line.',
    explain: (count: number) =>
      `The STL file ends after ${figure(count)} triangles with no "endsolid" line, so it may be cut off. If the model is whole, add that line; if not, download or export it again.`,
  },
  'ply-missing': {
    level: 'error',
    summary: 'A PLY header that lacks something needed.',
    explain: (what: string) =>
      `The PLY header needs ${what}. Add that, or export the model again as plain PLY.`,
  },
  'ply-long-row': {
    level: 'error',
    summary: 'A PLY row that does not match the header.',
    explain: (at: number, text: string, element: string) =>
      `${line('PLY', at, text)} has more numbers than the header gives a "${element}". Check the header's "element" counts and "property" lines against the data.`,
  },
  'ply-list-length': {
    level: 'error',
    summary: 'A PLY list with an impossible length.',
    explain: (element: string, row: number, length: number) =>
      `In the PLY file, ${element} ${figure(row)} gives ${length} as the length of a list, where a whole number should be. Check the header's "element" counts against the data.`,
  },
  'ply-index': {
    level: 'error',
    summary: 'A PLY face that points past its vertices.',
    explain: (element: string, row: number, index: number, count: number) =>
      `In the PLY file, ${element} ${figure(row)} uses vertex ${index}, but the vertices are numbered from 0 to ${count - 1}. Correct the number, or export the model again.`,
  },
  'ply-short-faces': {
    level: 'warning',
    summary: 'PLY faces with fewer than three corners.',
    explain: (count: number) =>
      `The PLY file has faces with fewer than three corners (${figure(count)}), which were passed over. Each face row starts with its number of corners, as in "3 0 1 2".`,
  },
  'ply-splats': {
    level: 'warning',
    summary: 'Gaussian splats, drawn as points.',
    explain: () =>
      'The PLY file holds Gaussian splats, which are drawn as plain points. For a solid surface, export a mesh.',
  },
} satisfies Record<string, Entry>;
