// Pieces of pages for the whole-page tests, and what they draw.
import assert from 'node:assert/strict';
import { pixelAt } from './pages.js';

/** The colour of the stand-in image, and of the stand-in model. */
export const BLUE = [51, 102, 204, 255];

export const SCRIPT = '<script src="/dist/gl-scene.js"></script>';

export const pageOf = (body, head = SCRIPT) =>
  `<!doctype html><html lang="en"><meta charset="utf-8">${head}<body>${body}</body></html>`;

export const sceneOf = (content, attributes = 'width="64" height="64"') =>
  `<gl-scene eye="0 0 3" ${attributes}>${content}</gl-scene>`;

export const textured = (src) => `<gl-mesh shading="unlit"><gl-texture src="${src}"></gl-texture></gl-mesh>`;

export const modelOf = (src) => `<gl-mesh src="${src}" shading="unlit"></gl-mesh>`;

/** An OBJ square with a material file and a texture in a folder below it. */
export const objWithSideFiles = (png) => ({
  'square.obj':
    'mtllib square.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1 4/1\n',
  'square.mtl': 'newmtl a\nKd 1 1 1\nmap_Kd maps/blue.png\n',
  'maps/blue.png': png,
});

/** A glTF triangle that names scene.bin and maps/blue.png. */
export const gltfWithSideFiles = () => ({
  json: JSON.stringify({
    asset: { version: '2.0' },
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'maps/blue.png' }],
    accessors: ['VEC3', 'VEC2'].map((type) => ({ type, bufferView: 0, componentType: 5126, count: 3 })),
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'scene.bin', byteLength: 36 }],
  }),
  bin: Buffer.from(Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0).buffer),
});

/** Asserts the colour at the centre of a scene, within one step. */
export async function assertCentre(page, expected, selector) {
  const pixel = await pixelAt(page, selector);
  assert.ok(
    expected.every((channel, k) => Math.abs(pixel[k] - channel) <= 1),
    `${selector ?? 'The centre'} is ${pixel}, not ${expected}`,
  );
}

/** The picture of each scene on a page, as text that is equal for equal pixels. */
export const picturesOf = (page) =>
  page.$$eval('gl-scene', (scenes) =>
    Promise.all(
      scenes.map(async (scene) => {
        const canvas = scene.shadowRoot.querySelector('canvas');
        const { width, height } = canvas;
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.drawImage(canvas, 0, 0);
        const { data } = context.getImageData(0, 0, width, height);
        const hash = new Uint32Array(await crypto.subtle.digest('SHA-1', data)).join('');
        return `${width} × ${height} ${data.some(Boolean) ? hash : 'blank'}`;
      }),
    ),
  );

/** The text of the first scene's notice, as the reader sees it. */
export const noticeText = (page) =>
  page.$eval('gl-scene', (scene) => scene.shadowRoot.querySelector('[part=notice]').textContent);
