import type { Entry } from './entry.js';
import { didYouMean } from './phrases.js';

const REEXPORT = 'Export the model again from the program that made it.';

const unknownChoice =
  (attribute: string, one: string, many: string, more = '') =>
  (asked: string, names: string[]) => {
    if (!names.length)
      return `The model has no ${many}. Remove "${attribute}", or export the model with its ${many}.`;
    const listed = names.slice(0, 20).map((name, index) => `${index} "${name}"`);
    return `The model has no ${one} "${asked}".${didYouMean(asked, names)} Give the number or the name of one of its ${names.length}: ${listed.join(', ')}.${more}`;
  };

export const gltf = {
  'gltf-not-gltf': {
    level: 'error',
    summary: 'The file is neither glTF nor GLB.',
    explain: (reason: string) =>
      `The file cannot be read as glTF (${reason}). Expected JSON text with an "asset" entry, or a GLB file. ` +
      'If the file is cut short, download it again; if it is of another kind, correct its ending or "format".',
  },
  'gltf-version': {
    level: 'error',
    summary: 'The file is not glTF 2.',
    explain: (version: string) =>
      `The file is glTF ${version}, and only glTF 2.0 can be read. Download the 2.0 version of the model, or ` +
      'convert it, for example with "gltf-pipeline -i old.gltf -o new.glb".',
  },
  'gltf-cut-off': {
    level: 'error',
    summary: 'A GLB file or a glTF buffer is shorter than it says.',
    explain: (what: string, expected: number, found: number) =>
      `The model is cut short: ${what} should have ${expected} bytes and has ${found}. Download or upload it again.`,
  },
  'gltf-bad-reference': {
    level: 'error',
    summary: 'A part of a glTF file names another part that is not there.',
    explain: (place: string, index: string, list: string, count: number) =>
      `The model is damaged: ${place} is ${index}, but must be the index of one of its ${count} ${list}. ${REEXPORT}`,
  },
  'gltf-bad-index': {
    level: 'error',
    summary: 'A glTF mesh uses a vertex or a joint that is not there.',
    explain: (mesh: string, kind: 'vertex' | 'joint', index: number, count: number) =>
      `The model is damaged: mesh "${mesh}" uses ${kind} ${index}, but has only ${count}, counted from 0. ${REEXPORT}`,
  },
  'gltf-cycle': {
    level: 'error',
    summary: 'The nodes of a glTF file do not form a tree.',
    explain: (node: number) =>
      `The model is damaged: node ${node} is inside itself, or inside two parents. Nodes must form a tree. ${REEXPORT}`,
  },
  'gltf-too-deep': {
    level: 'error',
    summary: 'The nodes of a glTF file are nested past the limit.',
    explain: (limit: number) =>
      `The model's nodes are nested more than ${limit} deep, which is the limit. Flatten its hierarchy and export it again.`,
  },
  'gltf-damaged': {
    level: 'error',
    summary: 'A glTF file breaks the rules of the format in another way.',
    explain: (reason: string) => `The model is damaged: ${reason}. ${REEXPORT}`,
  },
  'gltf-empty': {
    level: 'error',
    summary: 'A glTF file has nothing to draw.',
    explain: () =>
      "The model's scene holds no mesh, so there is nothing to draw. When you export, check that the objects are selected and visible.",
  },
  'gltf-extension': {
    level: 'error',
    summary: 'A glTF file requires an extension that is not supported.',
    explain: (name: string) =>
      `The model requires the glTF extension ${name}, which gl-scene does not support. Export it again without that extension.`,
  },
  'gltf-ignored': {
    level: 'warning',
    summary: 'A glTF file uses an optional extension that is not supported.',
    explain: (names: string[]) =>
      `The model uses ${names.slice(0, 20).join(', ')}, which gl-scene ignores, so it may look plainer than in the program that made it. ` +
      'If something is missing, bake it into the meshes or the textures, and export the model again.',
  },
  'gltf-pointer': {
    level: 'warning',
    summary: 'A glTF clip animates a property that the file lacks, or that is not supported.',
    explain: (clip: string, pointer: string, count: number) =>
      `Clip "${clip}" animates ${pointer}, which the file lacks or gl-scene cannot animate${count > 1 ? `, and ${count - 1} more like it` : ''}. ` +
      'The rest of the clip plays. Remove those channels, and export the model again.',
  },
  'gltf-uv-set': {
    level: 'warning',
    summary: 'A glTF texture uses a third or later set of texture coordinates.',
    explain: (material: string, set: number) =>
      `Material "${material}" maps a texture by TEXCOORD_${set}, so that texture is left out. Only sets 0 and 1 are read: move the UV map to one of them.`,
  },
  'model-maps': {
    level: 'warning',
    summary: 'A material has more textures than can be drawn at once.',
    explain: (material: string, most: number, roles: string[]) =>
      `Material "${material}" needs more than the ${most} images that every device can draw at once, so it is drawn without these maps: ${roles.join(', ')}. Pack several maps into the channels of one image, which counts once.`,
  },
  'model-image': {
    level: 'error',
    summary: 'An image of a model cannot be decoded.',
    explain: (name: string) =>
      `The model's image "${name}" is damaged, or of a kind that browsers do not read, such as TGA or TIFF. Save it as PNG, JPEG or WebP, and export the model again.`,
  },
  'model-images-scaled': {
    level: 'warning',
    summary: "A model's images need more memory than the device can spare, and were scaled down.",
    explain: (budget: number, limit: number) =>
      `The model's images need more than the ${budget / 2 ** 20} MB that this device can spare, so they were scaled down to ${limit} a side. Smaller images load faster, and KTX2 ones take a quarter of the memory.`,
  },
  'model-too-large': {
    level: 'error',
    summary: 'A model is past the size limit.',
    explain: (limit: number) =>
      `The model takes more than ${limit / 2 ** 20} MB, which is the limit, also after decompression. Reduce its triangles or its textures.`,
  },
  'download-broken': {
    level: 'error',
    summary: "The connection broke while a model's file was arriving.",
    explain: (url: string) =>
      `The download of ${url} stopped part of the way. Check the connection, and reload the page.`,
  },
  'unknown-clip': {
    level: 'error',
    summary: '`animation` names no clip of the model.',
    explain: unknownChoice('animation', 'clip', 'animation clips', ' "*" plays them all.'),
  },
  'unknown-variant': {
    level: 'error',
    summary: '`variant` names no variant of the model.',
    explain: unknownChoice('variant', 'variant', 'material variants'),
  },
  'unknown-camera': {
    level: 'error',
    summary: '`camera` names no camera of the model.',
    explain: unknownChoice('camera', 'camera', 'cameras'),
  },
  'camera-overruled': {
    level: 'warning',
    summary: 'A mesh chooses a camera of its model, but the scene places its own.',
    explain: () =>
      'It has no effect, since the scene has "eye", "direction" or "view-matrix". Remove that to look through the model\'s camera.',
  },
  'missing-decoder': {
    level: 'error',
    summary: 'The decoder that a compressed model needs did not arrive.',
    explain: (compression: string, url: string) =>
      `The model is compressed with ${compression}, and the ${compression} decoder could not be loaded from ${url}. ` +
      'Keep the chunks folder beside the gl-scene script, also beside gl-scene.full.js, or export the model without compression.',
  },
  'decoder-blocked': {
    level: 'error',
    summary: 'The page forbids the WebAssembly that a compressed model needs.',
    explain: (compression: string) =>
      `The model is compressed with ${compression}, whose decoder is WebAssembly, and this page or browser forbids that. ` +
      "Add 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy, or export the model without compression.",
  },
} satisfies Record<string, Entry>;
