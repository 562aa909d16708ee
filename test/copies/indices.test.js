import { at, BLACK, BLUE, expectClose, front, GREEN, imageOf, NOTHING, RED } from '../core/stage.js';
import { expect, expectColor, expectProblem, expectSamePixels, mount, readPixels } from '../support/index.js';
import { change, dot, marksOf } from './support.js';

describe('grids and indices', () => {
  it('count with the last index fastest, and i and n over all', async () => {
    const scene = await front(dot('position="(a*5+b)/10 0 0" color="i/(n-1) 0 0" count="2 3" index="a b"'));
    expect(marksOf(scene)).to.eql([0, 1, 2, 5, 6, 7]);
    expectColor(at(scene, 0.5, 0), [153, 0, 0]);
    expect((await scene.pick(50.5 + 30, 50.5)).index).to.equal(4);
  });

  it('serve arrows, and may be called i, j and k', async () => {
    const scene = await front(
      '<gl-arrow count="2 2 1" index="i j k" from="i/2 j/2 k" to="i/2+.3 j/2 k" radius=".04" color="red"></gl-arrow>',
    );
    for (const x of [0.1, 0.6]) for (const y of [0, 0.5]) expect(at(scene, x, y)[3]).to.equal(255);
  });

  it('win over an input, which $ still names, and leave equal text elsewhere alone', async () => {
    const scene =
      await front(`<input name="a" value="-5" hidden>${dot('count="2" index="a" position="a/10 0 0"')}
      ${dot('position="a/10 0 0"')}${dot('count="2" index="a" position="(a+$a-3)/10 0 0"')}`);
    expect(marksOf(scene)).to.eql([-8, -7, -5, 0, 1]);
  });

  it('reach named values, derivatives and the uniforms of a shader', async () => {
    const shader = `<gl-shader level="b"><script type="x-shader/x-fragment">
      precision highp float; uniform float level; void main() { gl_FragColor = vec4(1. - level, level, 0, 1); }</script></gl-shader>`;
    const scene = await front(`<gl-let name="X" value="diff(a^2, a)/10"></gl-let>
      <gl-group count="2" index="a">${dot('count="2" index="b" position="X b/2 0"', shader)}</gl-group>`);
    expect(marksOf(scene)).to.eql([0, 2]);
    expectColor(at(scene, 0.2, 0), RED);
    expectColor(at(scene, 0.2, 0.5), GREEN);
  });

  it('follow an index that is set, renamed and removed later', async () => {
    const scene = await front(
      `<input name="a" value="9" hidden><gl-group count="2"><gl-group>${dot('position="a/10 0 0"')}</gl-group></gl-group>`,
    );
    expect(marksOf(scene)).to.eql([9]);
    for (const [index, marks] of [
      ['a', [0, 1]],
      ['b', [9]],
      ['a', [0, 1]],
      [null, [9]],
    ]) {
      await change(scene, 'gl-group', { index });
      expect(marksOf(scene)).to.eql(marks);
    }
  });

  for (const [attributes, code, words] of [
    ['count="2 2" index="a"', 'index-count', '1 name, but its count has 2 numbers'],
    ['count="2 2" index="a a"', 'index-name', '"a"'],
    ['count="2" index="t"', 'index-name', '"t"'],
    ['count="2" index="3"', 'index-name', '"3"'],
    ['count="i"', 'no-copies', 'count'],
    ['count="2" index="a" vertices="a 0 0"', 'no-copies', 'index'],
    ['count="1000 1000 1000"', 'limit', '1,000,000 copies'],
  ])
    it(`refuse ${attributes}`, async () => {
      expect(expectProblem(await front(dot(attributes)), code).message).to.include(words);
    });
});

describe('copies of a group', () => {
  it('give i and n to the nearest tag with copies', async () => {
    const scene = await front(`<gl-group count="2" position="i/2 0 0">
      ${dot('position="-(i+n)*.4 0 0"')}${dot('count="3" position="(i+n-3)/10 0 0"')}</gl-group>`);
    expect(marksOf(scene)).to.eql([-8, -7, 0, 1, 2, 5, 6, 7]);
  });

  it('keep an index called i inside a tag that names its own', async () => {
    const scene = await front(
      `<gl-group count="2" index="i">${dot('count="2" index="j" position="(5*i+j)/10 0 0"')}</gl-group>`,
    );
    expect(marksOf(scene)).to.eql([0, 1, 5, 6]);
  });

  it('may each hold another number of copies', async () => {
    const scene = await front(
      `<gl-group count="4" index="row">${dot('count="row" position="(4*n+i-10)/10 0 0"')}</gl-group>`,
    );
    expect(marksOf(scene)).to.eql([-6, -2, -1, 2, 3, 4]);
  });

  it('follow a count that changes, is removed, or moves with time', async () => {
    const scene = await front(`<gl-group count="1+t">${dot('position="i/10 0 0"')}</gl-group>`, 'paused');
    await change(scene, '', { time: 2 });
    expect(marksOf(scene)).to.eql([0, 1, 2]);
    for (const [count, marks] of [
      [0, []],
      [2, [0, 1]],
      [null, [0]],
    ]) {
      await change(scene, 'gl-group', { count });
      expect(marksOf(scene)).to.eql(marks);
    }
  });

  it('take in a tag that is moved there, and let it go', async () => {
    const scene = await front(`<gl-group count="3" position="i/10 0 0"></gl-group>${dot('')}`);
    const [group, mesh] = scene.children;
    group.append(mesh);
    await scene.ready;
    expectClose(mesh.bounds.max, [0.24, 0.04, 0]);
    scene.append(mesh);
    await scene.ready;
    expect(marksOf(scene)).to.eql([0]);
  });

  it('each have their own chance, which stays as others come and go', async () => {
    const scene = await front(
      `<gl-group count="3" index="a">${dot('count="2" position="(3*a+i)/10 0 0" color="random() random() random()"')}</gl-group>`,
    );
    const colors = [0, 0.1, 0.3, 0.4, 0.6, 0.7].map((x) => at(scene, x, 0));
    expect(new Set(colors.map(String)).size).to.equal(6);
    await change(scene, 'gl-group', { visible: 'a > 0' });
    await change(scene, 'gl-mesh', { count: 3 });
    expectColor(at(scene, 0.7, 0), colors[5], 0);
  });

  it('place many copies in a group that moves', async () => {
    const scene = await front(
      `<gl-group count="2" position="i/2+t 0 0">${dot('count="300"')}</gl-group>`,
      'paused',
    );
    for (const time of [0.1, 0.2, 0.3]) await change(scene, '', { time });
    expect(marksOf(scene)).to.eql([3, 8]);
  });

  it('copy lights, with their shadows', async () => {
    const light = (i) =>
      `<gl-light shadow position="4*${i}-2 0 4" color="${i} 1-${i} 1" intensity=".5"></gl-light>`;
    const stage =
      '<gl-mesh shape="plane" scale="2"></gl-mesh><gl-mesh scale=".3" position="0 0 .6"></gl-mesh>';
    const written = readPixels(await front(stage + light(0) + light(1)));
    expectSamePixels(await front(`${stage}<gl-group count="2">${light('i')}</gl-group>`), written);
    expectProblem(
      await front('<gl-group count="17"><gl-light></gl-light></gl-group><gl-mesh></gl-mesh>'),
      'limit',
    );
  });

  it('are refused past the limit of one tag, and come back below it', async () => {
    const scene = await front(
      `<gl-group count="2000"><gl-group count="2000"><gl-group count="2000">${dot('')}</gl-group></gl-group></gl-group>`,
    );
    expect(expectProblem(scene, 'limit').message).to.include('1,000,000 copies of one tag');
    expect(scene.problems).to.have.length(1);
    for (const group of scene.querySelectorAll('gl-group')) group.count = 2;
    await scene.ready;
    expect([scene.problems, marksOf(scene)]).to.eql([[], [0]]);
  });

  it("are refused past the scene's limit, and come in when there is room", async () => {
    const scene = await front(
      `${'<gl-group count="1000 1000" visible="off"></gl-group>'.repeat(4)}<gl-group count="1">${dot('')}</gl-group>`,
    );
    expect(expectProblem(scene, 'limit').message).to.include('4,000,000 nested');
    scene.firstElementChild.remove();
    await scene.ready;
    expect([scene.problems, marksOf(scene)]).to.eql([[], [0]]);
  });
});

describe('visible', () => {
  it('decides for each copy, which keeps its i and n, and follows the time', async () => {
    const scene = await front(dot('count="5" position="i/n 0 0" visible="i > t"'), 'paused time="1"');
    expect(marksOf(scene)).to.eql([4, 6, 8]);
    expect((await scene.pick(50.5 + 20, 50.5)).index).to.equal(2);
    expect(await scene.pick(50.5, 50.5)).to.equal(null);
    expectClose(scene.firstElementChild.bounds.min, [0.36, -0.04, 0]);
    for (const [time, marks] of [
      [9, []],
      [3, [8]],
    ]) {
      await change(scene, '', { time });
      expect(marksOf(scene)).to.eql(marks);
    }
  });

  it('is a switch like any other', async () => {
    const scene = await front(
      `<input name="box" type="checkbox" hidden><input name="word" value="no" hidden>${dot('visible')}`,
    );
    expect(scene.lastElementChild.visible).to.equal(true);
    for (const [visible, shows] of [
      [false, 0],
      [true, 1],
      ['OFF', 0],
      ['yes', 1],
      ['box', 0],
      ['not box', 1],
      ['word', 0],
      [2, 1],
      [0, 0],
      [null, 1],
    ]) {
      await change(scene, 'gl-mesh', { visible });
      expect(marksOf(scene), `${visible}`).to.have.length(shows);
    }
  });

  it('takes out all that a group holds', async () => {
    const scene = await front(
      `<gl-group visible="t > 1"><gl-group>${dot('')}</gl-group></gl-group>`,
      'paused',
    );
    expectColor(at(scene, 0, 0), NOTHING);
    await change(scene, '', { time: 2 });
    expect(marksOf(scene)).to.eql([0]);
  });

  it('switches lights, textures and shaders', async () => {
    const scene = await front(
      `<gl-light type="ambient" color="red" visible="t < 1"></gl-light>
      <gl-light type="ambient" color="lime" visible="t >= 1"></gl-light>
      <gl-mesh color="white"><gl-texture src="${imageOf([['black']])}" visible="t == 2"></gl-texture>
      <gl-shader visible="t == 3"><script type="x-shader/x-fragment">void main() { gl_FragColor = vec4(0, 0, 1, 1); }</script></gl-shader></gl-mesh>`,
      'paused',
    );
    const seen = [];
    for (const time of [0, 1, 2, 3, 4]) {
      await change(scene, '', { time });
      seen.push(at(scene, -0.3, -0.3));
    }
    expect(seen).to.eql([RED, GREEN, BLACK, BLUE, GREEN]);
  });

  it('cannot differ between the copies of a texture', async () => {
    expectProblem(
      await front(dot('count="2" index="a"', '<gl-texture pattern="uv" visible="a"></gl-texture>')),
      'no-copies',
    );
  });

  it('lets the camera frame what will appear', async () => {
    const scene = await mount(
      `<gl-scene width="60" height="60" paused><gl-mesh count="2" position="9*i 0 0" visible="t >= i"></gl-mesh></gl-scene>`,
    );
    const all = await mount(
      `<gl-scene width="60" height="60" paused><gl-mesh count="2" position="9*i 0 0"></gl-mesh></gl-scene>`,
    );
    await change(scene, '', { time: 1 });
    expectSamePixels(scene, all);
  });
});
