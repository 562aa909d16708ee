import fc from 'fast-check';
import { expect, expectColor, expectProblem, expectSamePixels, mount } from '../support/index.js';
import { apply, bytes, dot, product, radians, rotation, scaling, translation, unit } from './maths.js';
import { at, expectClose, front, NOTHING, RED } from './stage.js';

const triple = (size) =>
  fc.array(
    fc.integer({ min: -size * 10, max: size * 10 }).map((n) => n / 10),
    { minLength: 3, maxLength: 3 },
  );
const pose = fc.record({ position: triple(9), rotation: triple(360), scale: triple(3) });
const matrixOf = (p) => product(translation(p.position), rotation(p.rotation), scaling(p.scale));
const check = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 100 });
const LIGHT = '<gl-light position="0 0 1"></gl-light>';

describe('transforms', () => {
  it('composes parent · T · R · S · transform, through attributes and properties', async () => {
    const scene = await front('<gl-group><gl-mesh transform="none"></gl-mesh></gl-group><gl-mesh></gl-mesh>');
    const [group, inner, alone] = scene.querySelectorAll('*');
    check(pose, pose, triple(3), (outer, own, shift) => {
      Object.assign(group, outer);
      Object.assign(alone, own);
      for (const name in own) inner.setAttribute(name, own[name].join(' '));
      inner.setAttribute('transform', `translate(${shift.join(', ')}) rotateX(90)`);
      expectClose(alone.matrices.model, matrixOf(own));
      expectClose(
        inner.matrices.model,
        product(matrixOf(outer), matrixOf(own), translation(shift), rotation([90, 0, 0])),
      );
    });
  });

  it('draws with the matrix that it reports, whichever part changed last', async () => {
    const mesh = (await front('<gl-mesh></gl-mesh>')).firstChild;
    const now = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] };
    check(pose, fc.constantFrom('position', 'rotation', 'scale'), (next, name) => {
      mesh[name] = now[name] = next[name];
      const m = matrixOf(now);
      const reach = [0, 1, 2].map((k) => (Math.abs(m[k]) + Math.abs(m[4 + k]) + Math.abs(m[8 + k])) / 2);
      expectClose(
        mesh.bounds.max,
        reach.map((r, k) => m[12 + k] + r),
        1e-4,
      );
    });
  });

  it('keeps normals at right angles to the surface', async () => {
    const mesh = (await front('<gl-mesh></gl-mesh>')).firstChild;
    check(pose, (p) => {
      fc.pre(p.scale.every(Boolean));
      const { normal, model } = Object.assign(mesh, p).matrices;
      for (let row = 0; row < 3; row++)
        for (let column = 0; column < 3; column++)
          expect(dot(normal.slice(row * 3, row * 3 + 3), model.slice(column * 4))).to.be.closeTo(
            +(row === column),
            1e-6,
          );
    });
  });

  it('turns by a quaternion of any length as by the same angles', async () => {
    const [s, c] = [Math.sin(radians(35)), Math.cos(radians(35))];
    const scene = await front(`<gl-mesh quaternion="0 ${3 * s} 0 ${3 * c}" rotation="10 20 30"></gl-mesh>`);
    expectClose(scene.firstChild.matrices.model, rotation([0, 70, 0]));
    await scene.ready;
    expectProblem(scene, 'overruled-attribute');
  });

  for (const [rule, normal] of [
    ['inverse-transpose', [1 / 2, 0, 1]],
    ['model', [2, 0, 1]],
    ['identity', [0, 0, 1]],
  ])
    it(`lights an unevenly scaled plane by normal-matrix="${rule}"`, async () => {
      const mesh = `<gl-mesh shape="plane" transform="scale(2 1 1) rotateY(45)" color="white" specular="black" normal-matrix="${rule}">`;
      expectColor(at(await front(LIGHT + mesh, 'gamma="off"'), 0, 0), bytes([unit(normal)[2]]));
    });

  it('lights a shape flattened to zero as a plane', async () => {
    const scene = await front(`${LIGHT}<gl-mesh shape="sphere" scale="2 2 0" color="red" specular="black">`);
    for (const x of [0, 0.5, 0.9]) expectColor(at(scene, x, 0), RED);
  });

  it('does not turn a mirrored shape inside out, alone or beside unmirrored ones', async () => {
    const pair = (scale) =>
      front(
        `<gl-mesh position="-.5 0 0" scale=".6" rotation="30 30 0"></gl-mesh><gl-mesh position=".5 0 0" scale="${scale}" rotation="30 30 0"></gl-mesh>`,
      );
    const plain = await pair('.6');
    for (const scale of ['-.6 .6 .6', '-.6', '-.6 -.6 .6'])
      expectSamePixels(await pair(scale), plain, { tolerance: 1, outliers: 8 });
  });

  it('divides by w for a matrix with a last row', async () => {
    const scene = await front(
      '<gl-mesh shape="plane" shading="unlit" color="red" transform="matrix(2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 4)">',
    );
    expectColor(at(scene, 0.2, 0), RED);
    expectColor(at(scene, 0.3, 0), NOTHING);
  });

  it('moves what is in a group with time, and hides it with the group', async () => {
    const scene = await front(
      '<gl-group rotation="0 0 90*t"><gl-group position=".7 0 0"><gl-mesh scale=".2" shading="unlit" color="red">',
      'paused time="1"',
    );
    expectColor(at(scene, 0, 0.7), RED);
    scene.time = 2;
    await scene.ready;
    expectColor(at(scene, -0.7, 0), RED);
    expectClose(apply(scene.querySelector('gl-mesh').matrices.model, [0, 0, 0, 1]), [-0.7, 0, 0, 1]);
    scene.firstChild.hidden = true;
    await scene.ready;
    expectColor(at(scene, -0.7, 0), NOTHING);
  });

  it('reports a formula while it has no finite result', async () => {
    const scene = await mount(
      '<gl-scene paused eye="0 0 3"><gl-mesh position="0 0 0/t"></gl-mesh></gl-scene>',
    );
    expect(expectProblem(scene, 'not-finite-now').message).to.include('position="0 0 0/t"');
    scene.time = 1;
    await scene.ready;
    expect(scene.problems).to.eql([]);
  });
});
