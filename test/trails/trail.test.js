import { boxOf, expectNear, FLAT, isBlue, isRed, pixelOf } from '../classroom/support.js';
import {
  allowProblems,
  countPixels,
  expect,
  expectProblem,
  expectSamePixels,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';

const DOT = 'scale="0.001" color="red"';
const at = (time, content) => mount(`<gl-scene ${FLAT} paused time="${time}">${content}</gl-scene>`);
const isDrawnAt = (scene, x, y) => pixelAt(scene, ...pixelOf(x, y))[3] > 100;

async function change(tag, values) {
  Object.assign(tag, values);
  await tag.closest('gl-scene').ready;
}

describe('trail', () => {
  it('lies on the path that the mesh and its groups give, and nowhere else', async () => {
    const scene = await at(
      4,
      `<gl-group rotation="0 0 1rad*t"><gl-group position="1.2 0 0">
      <gl-mesh ${DOT} position="0.5cos(3t) 0.5sin(3t) 0" trail="3" line-width="6"></gl-mesh></gl-group></gl-group>`,
    );
    const place = (t) => [
      1.2 * Math.cos(t) + 0.5 * Math.cos(4 * t),
      1.2 * Math.sin(t) + 0.5 * Math.sin(4 * t),
    ];
    const path = Array.from({ length: 601 }, (_, k) => pixelOf(...place(1 + k / 200)));
    const picture = readPixels(scene);
    const isStray = (pixel, x, y) =>
      pixel[3] && path.every(([a, b]) => Math.hypot(x + 0.5 - a, y + 0.5 - b) > 4);
    expect(countPixels(picture, isStray)).to.equal(0);
    expect(path.slice(100).filter((pixel) => !isRed(pixelAt(picture, ...pixel)))).to.eql([]);
  });

  it('tapers from line-width, and starts at time 0', async () => {
    allowProblems('nothing-in-view');
    const scene = await at(1, `<gl-mesh ${DOT} position="t-2 0 0" trail="3" line-width="20"></gl-mesh>`);
    await change(scene.firstChild, { position: 't-1 0 0' });
    expectNear(boxOf(scene), [42, 90, 110, 110], 1);
    await change(scene, { time: 2.5 });
    const widthAt = (column) => countPixels(scene, (pixel, x) => x === column && pixel[3] > 127);
    expectNear([widthAt(170), widthAt(62)], [20, 10], 1.5);
    await change(scene, { time: 0 });
    expect(countPixels(scene)).to.equal(0);
  });

  it('is the same after seeks, edits and moves as on a fresh page', async () => {
    allowProblems('nothing-in-view');
    const mesh = (k, trail) => `<gl-mesh ${DOT} position="cos(${k}t) sin(t) 0" trail="${trail}"></gl-mesh>`;
    const fresh = await at(5, mesh(3, 2));
    const scene = await at(9, `<gl-group position="1 0 0">${mesh(2, 4)}</gl-group>`);
    const tag = scene.querySelector('gl-mesh');
    await change(scene, { time: 1 });
    scene.append(tag);
    await change(tag, { position: 'cos(3t) sin(t) 0', trail: 2 });
    await change(scene, { time: 5 });
    expectSamePixels(scene, fresh);
    for (const [name, off, on] of [
      ['hidden', true, false],
      ['trail', null, 2],
      ['visible', 't < 1', true],
    ]) {
      await change(tag, { [name]: off });
      expect(countPixels(scene), name).to.equal(0);
      await change(tag, { [name]: on });
      expectSamePixels(scene, fresh);
    }
    tag.remove();
    await scene.ready;
    expect(countPixels(scene)).to.equal(0);
  });

  it('follows each copy in its colour, as the same tags written out do, in one call', async () => {
    const mesh = (a, b) => `<gl-mesh scale="0.001" ${b === 'i' ? 'count="2"' : ''} position="t/2 ${b}/2 0"
      color="palette(2*${a} + ${b})" trail="2"></gl-mesh>`;
    const copies = await at(
      3,
      `<gl-group count="3" index="a" rotation="0 0 120a + 20t">${mesh('a', 'i')}</gl-group>`,
    );
    const groups = [0, 1, 2].map(
      (a) => `<gl-group rotation="0 0 120*${a} + 20t">${mesh(a, 0)}${mesh(a, 1)}</gl-group>`,
    );
    const written = await at(3, groups.join(''));
    expect(countPixels(copies)).to.be.above(600);
    expectSamePixels(copies, written, { outliers: 10 });
    expect(written.stats.drawCalls).to.equal(2);
  });

  it('has the colours that the mesh had, and the middle of a rod as its point', async () => {
    const scene = await at(
      2,
      `<gl-mesh from="t-1 1 0" to="t-1 0 0" radius="0" color="if(t < 1, blue, red)" trail="4"></gl-mesh>`,
    );
    expect([
      isBlue(pixelAt(scene, ...pixelOf(-0.5, 0.5))),
      isRed(pixelAt(scene, ...pixelOf(0.5, 0.5))),
    ]).to.eql([true, true]);
  });

  it('has a gap at a jump and where the path was not finite, which is no problem', async () => {
    const scene = await at(
      1.5,
      `<gl-mesh ${DOT} position="t%1 floor(t) 0" trail="4"></gl-mesh>
      <gl-mesh ${DOT} position="t-1.5, sqrt(t-1)*0 - 1, 0" trail="4"></gl-mesh>`,
    );
    const places = [
      [0.5, 0],
      [0.25, 1],
      [0.5, 0.5],
      [-0.25, -1],
      [-1, -1],
    ];
    expect(places.map((place) => isDrawnAt(scene, ...place))).to.eql([true, true, false, true, false]);
  });

  it('is not picked, and leaves the automatic camera where it was', async () => {
    const markup = (trail) =>
      `<gl-scene paused time="200"><gl-mesh count="200" position="cos(t+i) t%9 sin(t)" ${trail}></gl-mesh></gl-scene>`;
    expect((await mount(markup('trail="0.3"'))).camera).to.eql((await mount(markup(''))).camera);
    const scene = await at(1, `<gl-mesh ${DOT} position="t 0 0" trail="2"></gl-mesh>`);
    expect([isDrawnAt(scene, 0.5, 0), await scene.pick(...pixelOf(0.5, 0))]).to.eql([true, null]);
  });

  it('is in the data coordinates of axes, and is cut off at their sides', async () => {
    const inAxes = (mesh) => at(9, `<gl-axes x="0 1" y="4 8" z="0 1" scale="2" titles="">${mesh}</gl-axes>`);
    const trail = await inAxes(
      `<gl-mesh color="red" position="0.5 t t/10" trail="60" line-width="4"></gl-mesh>`,
    );
    const curve = await inAxes(`<gl-mesh color="red" curve="0.5 u u/10" u="0 9" line-width="4"></gl-mesh>`);
    expectNear(boxOf(trail, isRed), boxOf(curve, isRed), 1);
  });

  it('is refused past a limit, and its mesh is still drawn', async () => {
    const scene = await at(1, `<gl-mesh count="6000" shape="triangle" position="t i 0" trail="3"></gl-mesh>`);
    expect(expectProblem(scene, 'long-trails').message).to.contain('1,158,000');
    expect(isDrawnAt(scene, 1, 0)).to.equal(true);
    await change(scene.firstChild, { count: 1 });
    expect([scene.problems, isDrawnAt(scene, 0.2, 0)]).to.eql([[], true]);
    const costly = Array.from({ length: 300 }, (_, k) => `sin(t*i + ${k})`).join('+');
    await change(scene.firstChild, { count: 5000, position: `${costly}, 0, 0` });
    expect(expectProblem(scene, 'limit').message).to.contain('steps');
    await change(scene.firstChild, { trail: null });
    expect(scene.problems).to.eql([]);
  });

  it('says why there is none', async () => {
    const scene = await at(1, '<gl-mesh position="1 0 0" trail="3"></gl-mesh>');
    expectProblem(scene, 'still-trail');
    await change(scene.firstChild, { position: 't 0 0', trail: -1 });
    expectProblem(scene, 'backward-trail');
    await change(scene.firstChild, { trail: 1 });
    expect(scene.problems).to.eql([]);
  });
});
