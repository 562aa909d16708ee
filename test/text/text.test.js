import { extruded } from '../../src/text/extrude.ts';
import { fontOf } from '../../src/text/font.ts';
import { coverageOf, linesOf } from '../../src/text/raster.ts';
import { outlinesIn } from '../../src/text/trace.ts';
import { at, expectClose, front, FRONT, NOTHING, RED } from '../core/stage.js';
import { expect, expectColor, expectProblem, mount, mountAll } from '../support/index.js';
import { figureFontUrl } from './font.js';

/** A quarter of a pixel of the traced picture, and as much again for a browser that rounds a letter's place. */
const CLOSE = 0.002;

let fonts = 0;
/** Declares a web font that has not loaded yet, and returns the style that uses it. */
function webFont(url = figureFontUrl()) {
  document.fonts.add(new FontFace(`Figures${++fonts}`, `url(${url})`));
  return `font-family: Figures${fonts}, monospace`;
}

const letters = (text, more = '') =>
  `<gl-mesh text="${text}" style="${webFont()}" ${more} color="red" shading="unlit"></gl-mesh>`;
const meshOf = (scene) => scene.querySelector('gl-mesh');
const expectSize = (scene, size) => {
  const { min, max } = meshOf(scene).bounds;
  expectClose([...min, ...max], [...size.map((part) => -part / 2), ...size.map((part) => part / 2)], CLOSE);
};
const coveragesOf = (text, font) => linesOf(text, font).map((line) => coverageOf(line, font));
const nextFrame = () => new Promise(requestAnimationFrame);

describe('text', () => {
  it('waits for its web font, and is centred with one unit to the em', async () => {
    expectSize(await front(letters('II')), [1.8, 0.8, 0.2]);
    expectSize(await front(letters('A', 'depth="1.5"')), [0.8, 0.6, 1.5]);
    expectSize(await front(letters('I', 'depth="0"')), [0.8, 0.8, 0]);
  });

  it('has holes, and islands in them with holes of their own', async () => {
    const scene = await front(letters('B', 'scale="2"'));
    [NOTHING, RED, NOTHING, RED, NOTHING].forEach((color, k) =>
      expectColor(at(scene, 0.1 + 0.2 * k, 0), color),
    );
  });

  it('has sharp corners, and as few triangles as they need', async () => {
    for (const [text, triangles] of [
      ['I', 2 * 2 + 4 * 2],
      ['A', 2 * 1 + 3 * 2],
      ['B', 2 * 16 + 16 * 2],
    ])
      expect((await front(letters(text))).stats.triangles, text).to.equal(triangles);
  });

  it('has round walls with their true normals', async () => {
    const scene = await front(letters('O', 'rotation="0 90 0" scale="2" depth=".5" shading="normals"'));
    for (let y = -0.7; y < 0.71; y += 0.1) {
      const normal = [0, y / 0.8, Math.sqrt(1 - (y / 0.8) ** 2)];
      expectColor(at(scene, 0, y), [...normal.map((part) => 127.5 + 127.5 * part), 255], 5);
    }
  });

  it('stacks lines by the line height, whatever indents them', async () => {
    const scene = await mount(
      `<gl-scene style="${webFont()}; line-height: 2"><gl-mesh text="\n   I\n   II \n"></gl-mesh></gl-scene>`,
    );
    expectSize(scene, [1.8, 2.8, 0.2]);
  });

  it('follows new text, depth and styles', async () => {
    const scene = await front(letters('I'));
    const mesh = meshOf(scene);
    mesh.text = 'AA';
    mesh.depth = 't + 1';
    scene.time = 2;
    scene.paused = true;
    await scene.ready;
    expectSize(scene, [1.8, 0.6, 3]);
    mesh.style.fontFamily = 'monospace';
    await scene.ready;
    expect(mesh.bounds.max[0]).to.be.below(0.7);
    mesh.removeAttribute('text');
    mesh.removeAttribute('depth');
    expectSize(scene, [1, 1, 1]);
  });

  it('keeps the other lines in place when one is edited', async () => {
    const scene = await front(letters('I&#10;II'));
    for (const text of ['III\nII', 'II\nIII', 'II']) {
      meshOf(scene).text = text;
      await scene.ready;
      const fresh = await front(letters(text));
      expect(meshOf(scene).bounds).to.eql(meshOf(fresh).bounds);
      expect(scene.stats.triangles).to.equal(fresh.stats.triangles);
    }
  });

  it('takes a font that a style sheet names only later', async () => {
    const page = await mountAll(`<gl-scene ${FRONT}><gl-mesh text="II"></gl-mesh></gl-scene>`);
    page.style.cssText += webFont();
    // Sizes are observed at the end of a frame.
    await nextFrame().then(nextFrame);
    await page.firstElementChild.ready;
    expectSize(page, [1.8, 0.8, 0.2]);
  });

  it("shows an input's text as it is typed, and other dollars as they are", async () => {
    const page = await mountAll(`<input name="word" value="I"><gl-scene>${letters('$word')}</gl-scene>`);
    const [input, scene] = page.children;
    expectSize(scene, [0.8, 0.8, 0.2]);
    input.value = 'IIII';
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await scene.ready;
    expectSize(scene, [3.8, 0.8, 0.2]);
    const { mvp } = meshOf(scene).matrices;
    for (const x of [-1.9, 1.9])
      expect(Math.abs((mvp[0] * x + mvp[12]) / (mvp[3] * x + mvp[15]))).to.be.below(1);
    for (const text of ['$5', '$other', '“quoted”'])
      expect((await front(`<gl-mesh text="${text}"></gl-mesh>`)).stats.triangles).to.be.above(20);
  });

  it('reads the right way round in a left-handed scene', async () => {
    const scene = await mount(
      `<gl-scene handedness="left" ${FRONT.replace('0 0 5', '0 0 -5')}>${letters('AI')}</gl-scene>`,
    );
    expectColor(at(scene, 0.8, 0.3), RED);
    expectColor(at(scene, -0.8, 0.3), NOTHING);
  });

  it('draws equal texts of any depth in one call', async () => {
    const meshes = [1, 2, 3].map((k) => `<gl-mesh text="Hi" depth="${k}" position="0 ${k} 0"></gl-mesh>`);
    expect((await mount(`<gl-scene>${meshes.join('')}</gl-scene>`)).stats.drawCalls).to.equal(1);
  });

  it('shows the next font once a web font has taken three seconds, and that font when it comes', async () => {
    const scene = await front('<gl-mesh text="II" style="font-family: monospace"></gl-mesh>');
    const { bounds } = meshOf(scene);
    const { setTimeout } = window;
    let arrive, timeUp;
    const download = new Promise((resolve) => (arrive = resolve));
    Object.assign(document.fonts, { check: () => false, load: () => download });
    window.setTimeout = (run, delay) => (delay === 3000 ? ((timeUp = run), -1) : setTimeout(run, delay));
    try {
      meshOf(scene).style.fontFamily = 'Late, monospace';
      await nextFrame();
      expect(meshOf(scene).bounds).to.equal(null);
    } finally {
      window.setTimeout = setTimeout;
      delete document.fonts.check;
      delete document.fonts.load;
    }
    timeUp();
    await scene.ready;
    expect(meshOf(scene).bounds).to.eql(bounds);
    document.fonts.add(await new FontFace('Late', `url(${figureFontUrl()})`).load());
    arrive();
    await nextFrame();
    await scene.ready;
    expectSize(scene, [1.8, 0.8, 0.2]);
  });

  it('names a font that fails, and shows the letters in the next one', async () => {
    const style = webFont(URL.createObjectURL(new Blob(['no font'])));
    const scene = await front(`<gl-mesh text="I" style="${style}"></gl-mesh>`);
    expectProblem(scene, 'font-failed');
    expect(scene.stats.triangles).to.be.above(0);
  });

  it('refuses what is too long or has no shape, and a depth with no text', async () => {
    for (const [attributes, code] of [
      [`text="${'x'.repeat(501)}"`, 'limit'],
      ['text="&#x200b;"', 'text-blank'],
      ['depth="2"', 'lone-attribute'],
      ['text="a" shape="cone"', 'overruled-attribute'],
    ]) {
      const scene = await front(`<gl-mesh ${attributes}></gl-mesh>`);
      expectProblem(scene, code);
    }
  });
});

describe('solid letters are watertight', () => {
  const SAMPLES = [
    'The quick brown fox: 0123456789 @&%®#',
    'EHFT+=田回囲 龘鬱 한글',
    'بسم الله مرحبا',
    'नमस्ते Ωж',
  ];

  function expectWatertight(coverages, name) {
    const { positions, indices } = extruded(coverages.flatMap(outlinesIn), true);
    const pointAt = (corner) => [...positions.subarray(indices[corner] * 3, indices[corner] * 3 + 3)];
    const edges = new Set();
    let volume = 0;
    for (let corner = 0; corner < indices.length; corner += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => pointAt(corner + k));
      for (const edge of [`${a}|${b}`, `${b}|${c}`, `${c}|${a}`]) edges.add(edge);
      volume += (((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) * a[2]) / 2;
    }
    expect(edges.size, `edges that are used twice in ${name}`).to.equal(indices.length);
    expect(
      [...edges].filter((edge) => !edges.has(edge.split('|').reverse().join('|'))),
      name,
    ).to.be.empty;
    // Not the sum of the values, since Firefox frames a missing glyph in grey.
    const inked = coverages[0].values.filter((value) => value > 127).length;
    expect(volume / (inked / 256 ** 2), name).to.be.closeTo(1, 0.02);
  }

  for (const font of ['sans-serif', 'italic 1em serif', 'bold 1em monospace'])
    it(`in ${font}`, async () => {
      const { firstElementChild } = await mountAll(
        `<p style="font: ${font.includes(' ') ? font : `1em ${font}`}"></p>`,
      );
      for (const text of SAMPLES) expectWatertight(coveragesOf(text, fontOf(firstElementChild)), text);
    });

  it('where blocks touch at their corners, as in a pixel font', () => {
    const rows = ['.......', '.#.###.', '..##.#.', '.#..##.', '.####..', '.....#.', '.......'];
    const [block, side] = [12, 12 * rows.length];
    const values = Uint8Array.from({ length: side * side }, (_, at) =>
      rows[Math.floor(at / side / block)][Math.floor((at % side) / block)] === '#' ? 255 : 0,
    );
    expectWatertight([{ values, width: side, height: side, left: 0, top: 0 }], 'blocks');
  });
});
