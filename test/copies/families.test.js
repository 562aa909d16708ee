import { at, expectClose, front, GREEN, RED } from '../core/stage.js';
import {
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  readPixels,
} from '../support/index.js';
import { change, marksOf } from './support.js';

const mesh = (attributes) => `<gl-mesh ${attributes}></gl-mesh>`;

describe('a family', () => {
  for (const attributes of [
    'curve="u, K*u*u/3, 0" u="-1 1" color="palette(K)"',
    'curve="u, K/3, 0" u="-K/3, .5" radius=".03+K/50" color="u K/2 0"',
    'surface="u/2+K/2-.8, v, sin(K*u+t)/3" rotation="0 0 10*K" where="u > v*K/4" show="grid wireframe normals" segments="4"',
    'surface="u/2 v 0" position="K/2-.8 0 0" color="u K/2 0"',
    'equation="x^2 + y^2 + 9*(z - K/3)^2 = .9 - K/3" segments="16" opacity=".5"',
    'shape="circle" segments="K+3" scale=".5" position="K/2-.5 0 0"',
  ])
    it(`equals its tags written out: ${attributes}`, async () => {
      const written = await front(
        [0, 1, 2].map((k) => mesh(attributes.replaceAll('K', k))).join(''),
        'paused',
      );
      const counted = await front(mesh(`count="3" ${attributes.replaceAll('K', 'i')}`), 'paused');
      const grouped = await front(`<gl-group count="3" index="K">${mesh(attributes)}</gl-group>`, 'paused');
      for (const time of [0, 1]) {
        for (const scene of [written, counted, grouped]) await change(scene, '', { time });
        const picture = readPixels(written);
        expect(countPixels(picture)).to.be.above(100);
        for (const scene of [counted, grouped])
          expectSamePixels(scene, picture, { tolerance: 2, outliers: 3 });
      }
    });

  it('is picked and measured, and follows inputs, its count and visible', async () => {
    const scene = await front(
      `<input name="a" value="1" hidden>${mesh('count="3" surface="(a*i*2 + u - .5)/10, v - .5, 0" segments="1"')}`,
    );
    expect(marksOf(scene)).to.eql([0, 2, 4]);
    const { element, index } = await scene.pick(50.5 + 20, 50.5);
    expect([element, index]).to.eql([scene.lastChild, 2]);
    expectClose(element.bounds.max, [0.45, 0.5, 0]);
    Object.assign(scene.firstChild, { value: -1 }).dispatchEvent(new Event('input'));
    for (const [properties, marks] of [
      [{}, [-4, -2, 0]],
      [{ count: 4, visible: 'i != 1' }, [-6, -4, 0]],
      [{ count: 1 }, [0]],
      [{ count: 3, visible: null, surface: '(u - .5)/10, v - .5, 0', position: 'i*.3 0 0' }, [0, 3, 6]],
      [{ surface: '(i + u - .5)/10, v - .5, 0' }, [0, 4, 8]],
      [{ hidden: true }, []],
    ]) {
      await change(scene, 'gl-mesh', properties);
      expect(marksOf(scene)).to.eql(marks);
    }
  });

  it("gives each member its own uniforms of an author's shader", async () => {
    const scene =
      await front(`<gl-mesh count="2" surface="u+i-1 v 0"><gl-shader level="i"><script type="x-shader/x-fragment">
      precision highp float; uniform float level; void main() { gl_FragColor = vec4(1. - level, level, 0, 1); }</script></gl-shader></gl-mesh>`);
    expectColor(at(scene, -0.5, 0.5), RED);
    expectColor(at(scene, 0.5, 0.5), GREEN);
  });

  it('may have empty members, but not only those', async () => {
    const scene = await front(mesh('count="2" equation="x^2 + y^2 + z^2 = i - .5" segments="12"'));
    expect([scene.problems, at(scene, 0, 0)[3]]).to.eql([[], 255]);
    await change(scene, 'gl-mesh', { count: 1 });
    expectProblem(scene, 'no-solutions');
  });

  it('is refused past its limits, and gives back its room', async () => {
    const scene = await front(mesh('count="1001" surface="u v i"'));
    expect(expectProblem(scene, 'limit').message).to.include('1,000 copies that differ');
    await change(scene, 'gl-mesh', { count: 1000, segments: 100 });
    expect(expectProblem(scene, 'limit').message).to.include('vertices');
    await change(scene, 'gl-mesh', { count: 2 });
    expect(scene.problems).to.eql([]);
  });
});
