import {
  allowProblems,
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  insert,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { activity, downloadUrl, FACING, frames, IDLE, record, wall } from './watch.js';

const textured = (src) =>
  `<gl-mesh shape="plane" scale="100" shading="unlit"><gl-texture src="${src}"></gl-texture></gl-mesh>`;
const FAR = '<div style="height:9000px"></div>';
const decode = async (blob) => readPixels(await createImageBitmap(blob));
const failure = (promise) =>
  promise.then(
    () => expect.fail('It did not reject'),
    (error) => error,
  );

describe('ready', () => {
  it('loads and draws a scene that has been lying far off the screen', async () => {
    const scene = insert(
      `${FAR}<gl-scene ${FACING}>${textured(await downloadUrl('lime'))}</gl-scene>`,
    ).lastChild;
    await frames();
    await scene.ready;
    expectColor(pixelAt(scene), [0, 255, 0, 255]);
  });

  it('stands for the markup as it is at each call', async () => {
    const scene = await mount(`<gl-scene ${FACING}>${wall('red')}</gl-scene>`);
    scene.innerHTML = textured(await downloadUrl('blue'));
    await scene.ready;
    expectColor(pixelAt(scene), [0, 0, 255, 255]);
  });

  it('resolves where nothing can be drawn', async () => {
    allowProblems();
    const removed = insert(`<gl-scene>${textured(await downloadUrl('red'))}</gl-scene>`).firstChild;
    const waits = [removed.ready, document.createElement('gl-scene').ready];
    removed.remove();
    for (const html of [
      '<gl-scene></gl-scene>',
      `<gl-scene hidden>${textured(await downloadUrl('red'))}</gl-scene>`,
      `<gl-scene>${textured('/no/such.png')}</gl-scene>`,
      '<gl-scene fov="0" width="x"><gl-mesh shape="x" position="nowhere"></gl-mesh></gl-scene>',
    ])
      waits.push(insert(html).firstChild.ready);
    expect(await Promise.all(waits)).to.deep.equal(waits.map(() => undefined));
  });
});

describe('stats', () => {
  it('counts the content, also what is out of view, and follows changes', async () => {
    const scene =
      await mount(`<gl-scene ${FACING}><gl-mesh count="10"></gl-mesh><gl-mesh position="0 0 99" color="red"></gl-mesh>
      <gl-mesh mode="line-loop" vertices="0 0 0 1 0 0 0 1 0"></gl-mesh><gl-mesh mode="points" vertices="0 0 0 1 1 1"></gl-mesh></gl-scene>`);
    expect(scene.stats).to.include({ triangles: 132, lines: 3, points: 2, drawCalls: 3 });
    scene.firstChild.hidden = true;
    expect(scene.stats.triangles).to.equal(12);
  });
});

describe('toBlob', () => {
  const SQUARE = `<gl-scene width="200" height="100" ${FACING} projection="orthographic" frustum="-2 2 -1 1">
    <gl-mesh shape="plane" shading="unlit" color="red" position="0.5 0.5 0"></gl-mesh></gl-scene>`;

  it('gives the picture as a PNG, and leaves the scene alone', async () => {
    const scene = await mount(
      '<gl-scene width="200" height="100" background="#246"><gl-mesh></gl-mesh></gl-scene>',
    );
    await frames();
    const drawn = record(scene, 'gl-frame');
    const blob = await scene.toBlob();
    expect(blob.type).to.equal('image/png');
    expectSamePixels(await decode(blob), scene);
    await scene.toBlob({ width: 50, height: 300 });
    expect(await activity()).to.deep.equal(IDLE);
    expect(drawn).to.have.length(0);
  });

  for (const [options, width, height] of [
    [{ width: 800 }, 800, 400],
    [{ height: 20 }, 40, 20],
    [{ width: 8800, height: 40 }, 8800, 40],
    [{ width: 40, height: 8800 }, 40, 8800],
  ])
    it(`draws at ${JSON.stringify(options)}`, async () => {
      const picture = await decode(await (await mount(SQUARE)).toBlob(options));
      expect([picture.width, picture.height]).to.deep.equal([width, height]);
      const inside = (x, y) => x >= width / 2 && x < width * 0.75 && y < height / 2;
      expect(countPixels(picture, (pixel, x, y) => pixel[3] !== (inside(x, y) ? 255 : 0))).to.equal(0);
    });

  it('puts a JPEG on a white page, and draws a hidden scene', async () => {
    const scene = await mount(SQUARE);
    scene.hidden = true;
    const blob = await scene.toBlob({ type: 'image/jpeg', quality: 1 });
    expect(blob.type).to.equal('image/jpeg');
    expectColor(pixelAt(await decode(blob), 2, 2), [255, 255, 255, 255], 2);
    expect(countPixels(await decode(blob), ([, green]) => green < 20)).to.be.above(1000);
  });

  it('refuses a type that it cannot make, and names those that it can', async () => {
    const scene = await mount(SQUARE);
    for (const type of ['image/gif', 'png', '', 'constructor']) {
      const error = await failure(scene.toBlob({ type }));
      expect(error).to.be.instanceOf(TypeError);
      expect(error.message).to.include(`"${type}"`).and.include('image/png, image/jpeg');
    }
    expect((await scene.toBlob({ type: 'IMAGE/JPEG' })).type).to.equal('image/jpeg');
  });

  it('refuses a size that cannot be, and a scene that is not in the page', async () => {
    const scene = await mount(SQUARE);
    for (const width of [0, -1, NaN, 1e6])
      expect((await failure(scene.toBlob({ width }))).message).to.include('from 1 to 16384');
    expect((await failure(document.createElement('gl-scene').toBlob())).message).to.include('in the page');
  });
});

describe('nothing in view', () => {
  for (const [name, camera, mesh = ''] of [
    ['looking away', 'eye="0 0 5" target="0 0 10"'],
    ['beside it', 'eye="20 0 5" target="20 0 0"'],
    ['before the near plane', 'eye="0 0 5" near="10"'],
    ['past the far plane', 'eye="0 0 5" far="2"'],
    ['a mesh that only turns', 'eye="0 0 5" target="0 0 10"', 'rotation="0 30*t 0"'],
    ['between two meshes', 'eye="0 0 5"', 'count="2" position="60*i-30 0 0"'],
  ])
    it(`warns, until that is mended: ${name}`, async () => {
      const scene = await mount(`<gl-scene ${camera}><gl-mesh ${mesh}></gl-mesh></gl-scene>`);
      expect(expectProblem(scene, 'nothing-in-view').level).to.equal('warning');
      for (const name of scene.getAttributeNames()) scene.removeAttribute(name);
      await scene.ready;
      expect(scene.problems).to.deep.equal([]);
      expect(countPixels(scene)).to.be.above(0);
    });

  it('is quiet about an empty scene, and about a mesh that will fly in', async () => {
    for (const inside of ['', '<gl-mesh position="t-50 0 0"></gl-mesh>'])
      expect((await mount(`<gl-scene ${FACING}>${inside}</gl-scene>`)).problems).to.deep.equal([]);
  });

  for (const [size, offset] of [
    [0.001, 0],
    [0.001, 5],
    [1000, 0],
    [1000, 1e6],
    [1, 5000],
  ])
    it(`frames content ${size} wide at ${offset} from the origin, and keeps its depth order`, async () => {
      // The red plane lies a hundredth of its size behind the green one, and is hidden by it.
      const planes = (size, at) => `<gl-scene width="120" height="90">
        <gl-mesh shape="plane" shading="unlit" color="lime" scale="${size}" position="${at} ${at} ${at}"></gl-mesh>
        <gl-mesh shape="plane" shading="unlit" color="red" scale="${size * 0.8}" position="${at} ${at} ${at - size / 100}"></gl-mesh></gl-scene>`;
      const scene = await mount(planes(size, offset));
      const plain = countPixels(await mount(planes(1, 0)));
      expect(plain).to.be.above(1500);
      expect(countPixels(scene)).to.be.closeTo(plain, plain / 20);
      expect(countPixels(scene, ([red]) => red > 0)).to.equal(0);
    });
});
