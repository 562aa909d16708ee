import { animatedType } from '../../src/live-textures/image-kind.ts';
import { ascii, chunk, dataUrl, png, rowData, words } from '../looks/png.js';
import { picture, urlOf } from '../models/build.js';
import { activity, IDLE } from '../stage/watch.js';
import {
  at,
  BLUE,
  expect,
  expectColor,
  expectProblem,
  front,
  GREEN,
  imageOf,
  insert,
  nextPicture,
  NOTHING,
  plane,
  RED,
} from './support.js';

// Each file shows red for 0.2 s, and then blue for 0.3 s.
const FRAMES = [
  [RED, 200],
  [BLUE, 300],
];
const little = (number, length) => Array.from({ length }, (_, k) => (number >> (8 * k)) & 255);

function gif(frames = FRAMES, loops = true) {
  const frame = ([color, ms]) => [
    ...[0x21, 0xf9, 4, color[3] ? 8 : 9, ...little(ms / 10, 2), 0, 0],
    // One texel with a palette of its own, and the codes "clear", 0 and "end".
    ...[0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0x80, ...color.slice(0, 3), 0, 0, 0, 2, 2, 0x44, 0x01, 0],
  ];
  const looping = loops ? [0x21, 0xff, 11, ...ascii('NETSCAPE2.0'), 3, 1, 0, 0, 0] : [];
  return Uint8Array.from([
    ...ascii('GIF89a'),
    1,
    0,
    1,
    0,
    0,
    0,
    0,
    ...looping,
    ...frames.flatMap(frame),
    0x3b,
  ]);
}

function apng() {
  const control = (k) => chunk('fcTL', [...words(k, 1, 1, 0, 0, (FRAMES[k][1] << 16) | 1000), 0, 0]);
  const second = [...control(1), ...chunk('fdAT', [...words(2), ...rowData([BLUE])])];
  return png([RED], [...chunk('acTL', words(2, 0)), ...control(0)], second);
}

async function webp() {
  const part = (name, data) => [...ascii(name), ...little(data.length, 4), ...data];
  const frames = [];
  for (const [color, ms] of FRAMES) {
    const still = await picture(1, color, 'image/webp');
    const image = still.subarray(String.fromCharCode(...still).search(/VP8[ L]/));
    frames.push(...part('ANMF', [...Array(12).fill(0), ...little(ms, 3), 2, ...image]));
  }
  const head = [...part('VP8X', [2, ...Array(9).fill(0)]), ...part('ANIM', Array(6).fill(0))];
  return Uint8Array.from(part('RIFF', [...ascii('WEBP'), ...head, ...frames]));
}

const screen = (src, more = '') =>
  plane(`<gl-texture src="${src}" ${more}></gl-texture>`, 'shading="unlit" scale="2"');

async function expectAt(scene, moments) {
  for (const [time, color] of moments) {
    scene.time = time;
    await scene.ready;
    expectColor(at(scene, 0, 0), color, 3);
  }
}
const LOOP = [
  [0.1, RED],
  [0.2, BLUE],
  [0.49, BLUE],
  [100.55, RED],
  [-0.1, BLUE],
];

describe('an animated image', () => {
  before(function () {
    if (!self.ImageDecoder) this.skip();
  });

  for (const [name, make] of Object.entries({ GIF: gif, PNG: apng, WebP: webp }))
    it(`shows a ${name} at the scene's time, looping`, async () =>
      expectAt(await front(screen(urlOf(await make())), 'paused'), LOOP));

  for (const [name, address] of Object.entries({ 'a data: URL': dataUrl, 'a blob': urlOf }))
    it(`plays from an <img> of ${name}, and stops with its next image`, async () => {
      const image = insert(`<img id="source" src="${address(gif())}" hidden>`).firstChild;
      const scene = await front(screen('#source'), 'paused');
      await expectAt(scene, LOOP);
      image.src = imageOf([['lime']]);
      await expectAt(scene, [[0.3, GREEN]]);
    });

  it('plays by itself, in one call for all meshes, and gives way to another file or none', async () => {
    const scene = await front(screen(dataUrl(gif())).repeat(2));
    for (const channel of [2, 0]) while (at(scene, 0, 0)[channel] < 255) await nextPicture(scene);
    expect(scene.stats.drawCalls).to.equal(1);
    scene.lastChild.remove();
    const texture = scene.querySelector('gl-texture');
    texture.src = imageOf([['lime']]);
    await expectAt(scene, [[0.3, GREEN]]);
    expect(await activity()).to.eql(IDLE);
    texture.src = dataUrl(gif());
    await scene.ready;
    texture.src = null;
    await scene.ready;
    expect(at(scene, 0, 0)[1]).to.be.within(1, 254);
  });

  it('keeps the time of each scene', async () => {
    const src = urlOf(gif());
    const scenes = [await front(screen(src), 'paused'), await front(screen(src), 'paused time="0.3"')];
    expect(scenes.map((scene) => at(scene, 0, 0))).to.eql([RED, BLUE]);
  });

  it('has holes in a later frame, gives a frame of no length a tenth of a second, and stays on its end', async () => {
    const once = gif(
      [
        [RED, 0],
        [NOTHING, 100],
        [BLUE, 100],
      ],
      false,
    );
    await expectAt(await front(screen(urlOf(once)), 'paused'), [
      [0.09, RED],
      [0.11, NOTHING],
      [0.35, BLUE],
    ]);
  });

  it('asks for no frames when it has only one', async () => {
    const scene = await front(screen(urlOf(gif([[GREEN, 0]]))));
    expectColor(at(scene, 0, 0), GREEN);
    expect(await activity()).to.eql(IDLE);
  });
});

describe('a browser with no ImageDecoder', () => {
  const original = self.ImageDecoder;
  before(() => (self.ImageDecoder = undefined));
  after(() => (self.ImageDecoder = original));

  it('shows the first frame of an animated image, and says to use a video', async () => {
    const scene = await front(screen(urlOf(gif())));
    expectColor(at(scene, 0, 0), RED);
    expect(expectProblem(scene, 'first-frame-only').message).to.include('video');
    expect((await front(screen(urlOf(gif([[GREEN, 0]]))))).problems).to.eql([]);
  });
});

it('tells an AVIF sequence from a still image', () => {
  const file = (brands) =>
    Uint8Array.from([...words(8 + brands.length), ...ascii(`ftyp${brands}`), ...ascii('avis')]);
  expect(['avis\0\0\0\0avif', 'avif\0\0\0\0mif1'].map((brands) => animatedType(file(brands)))).to.eql([
    'image/avif',
    undefined,
  ]);
});
