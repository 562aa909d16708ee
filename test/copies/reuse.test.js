import { at, BLUE, front, RED } from '../core/stage.js';
import {
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  insert,
  readPixels,
} from '../support/index.js';
import { change, dot, labelsOf, marksOf } from './support.js';

describe("a group's src", () => {
  it("draws another group's content, without its transform, beside its own", async () => {
    const scene = await front(`<gl-group src="#a" position=".5 0 0">${dot('position=".2 0 0"')}</gl-group>
      <gl-group id="a" position="-.5 0 0">${dot('id="part" count="2" position="i/10 0 0"')}</gl-group>`);
    expect(marksOf(scene)).to.eql([-5, -4, 5, 6, 7]);
    const { element, index } = await scene.pick(50.5 + 30, 50.5);
    expect([element.id, index, element.getRootNode().host]).to.eql(['part', 1, scene.firstElementChild]);
    await change(scene, '#a', { hidden: true });
    expect(marksOf(scene)).to.eql([5, 6, 7]);
  });

  it('equals a template written out, with textures, lights, the order of tags and the indices of its place', async () => {
    const part = `<gl-light position="k 1 3" intensity=".5"></gl-light>
      <gl-mesh shape="plane" scale=".6" position="k-.5 0 0"><gl-texture pattern="uv"></gl-texture></gl-mesh>
      <gl-mesh shape="plane" scale=".3" position="k-.5 0 0" color="random() 1 0"></gl-mesh>`;
    const last = '<gl-mesh shape="plane" scale="2 .1 1" color="red"></gl-mesh>';
    const written = readPixels(await front(`<gl-group count="2" index="k">${part}${last}</gl-group>`));
    insert(`<template id="part">${part}</template>`);
    expectSamePixels(await front(`<gl-group count="2" index="k" src="#part">${last}</gl-group>`), written);
  });

  it('follows attributes, properties, and tags that come and go', async () => {
    const scene = await front(
      `<gl-group id="a">${dot('color="red"')}</gl-group><gl-group src="#a" position=".5 0 0"></gl-group>`,
    );
    const [group, mesh] = ['#a', 'gl-mesh'].map((selector) => scene.querySelector(selector));
    for (const [edit, marks, color] of [
      [() => mesh.setAttribute('position', '.1 0 0'), [1, 6], RED],
      [() => (mesh.setAttribute('color', 'lime'), (mesh.color = [0, 0, 1])), [1, 6], BLUE],
      [
        () => group.insertAdjacentHTML('afterbegin', `<gl-group>${dot('position=".3 0 0"')}</gl-group>`),
        [1, 3, 6, 8],
        BLUE,
      ],
      [() => ((mesh.hidden = true), group.firstElementChild.append(mesh)), [3, 8]],
      [() => (mesh.hidden = false), [1, 3, 6, 8], BLUE],
      [() => scene.append(scene.lastElementChild), [1, 3, 6, 8], BLUE],
      [() => group.replaceChildren(mesh), [1, 6], BLUE],
      [() => (scene.lastElementChild.src = null), [1]],
    ]) {
      edit();
      await scene.ready;
      expect(marksOf(scene), `${edit}`).to.eql(marks);
      if (color) expectColor(at(scene, 0.6, 0), color);
    }
  });

  it('follows a template that comes later, and changes', async () => {
    const scene = await front('<gl-group src="#late"></gl-group>');
    expectProblem(scene, 'missing-source');
    const { content } = insert(`<template id="late">${dot('')}</template>`).firstChild;
    await scene.ready;
    expect([scene.problems, marksOf(scene)]).to.eql([[], [0]]);
    content.firstChild.setAttribute('position', '.4 0 0');
    await scene.ready;
    expect(marksOf(scene)).to.eql([4]);
  });

  it('nests, also through a group that has a src itself', async () => {
    const scene = await front(`<template id="a">${dot('')}</template>
      <gl-group id="b" src="#a"><gl-group src="#a" position=".1 0 0"></gl-group></gl-group><gl-group src="#b" position=".5 0 0"></gl-group>`);
    expect(marksOf(scene)).to.eql([0, 1, 5, 6]);
    await change(scene, '#b', { src: null });
    expect(marksOf(scene)).to.eql([1, 6]);
  });

  it('repeats labels as they look, and follows their text', async () => {
    insert('<style>.tag { padding: 7px; color: teal } .tag b { font-size: 30px }</style>');
    const scene =
      await front(`<gl-group id="a"><gl-label class="tag">a <b><gl-output value="2"></gl-output></b></gl-label></gl-group>
      <gl-group src="#a" position=".5 0 0"></gl-group>`);
    for (const properties of [{}, { innerHTML: '<b>other</b>' }, { className: '' }]) {
      await change(scene, 'gl-label', properties);
      const [original, image] = labelsOf(scene).map(({ box, x, ...rest }, k) => ({
        ...rest,
        x: Math.round(x - 25 * k - 0.5),
        color: getComputedStyle(box).color,
      }));
      expect(image).to.eql(original);
    }
  });

  for (const [content, code, words] of [
    ['<gl-group id="finger"></gl-group><gl-group src="#fingre"></gl-group>', 'missing-source', '"#finger"'],
    ['<gl-mesh id="a"></gl-mesh><gl-group src="#a"></gl-group>', 'wrong-source', '<gl-mesh>'],
    [
      '<template id="a"><gl-mseh></gl-mseh></template><gl-group src="#a"></gl-group>',
      'unknown-tag',
      '<gl-mesh>',
    ],
    ['<gl-group src="robot.glb"></gl-group>', 'group-file', '<gl-mesh src="robot.glb">'],
    ['<gl-group id="a" src="#a"></gl-group>', 'source-cycle', '#a → #a'],
    ['<gl-group id="a"><gl-group src="#a"></gl-group></gl-group>', 'source-cycle', '#a → #a'],
    [
      '<gl-group id="a" src="#b"></gl-group><gl-group id="b" src="#a"></gl-group>',
      'source-cycle',
      '#a → #b → #a',
    ],
    [
      '<template id="a"><gl-group src="#b"></gl-group></template><template id="b"><gl-group src="#a"></gl-group></template><gl-group src="#a"></gl-group>',
      'source-cycle',
      '#a → #b → #a',
    ],
  ])
    it(`says ${words} of ${code}`, async () => {
      expect(expectProblem(await front(content), code).message).to.include(words);
    });

  it('stops uses that double without end, says so once, and recovers', async () => {
    const use = (k) => `<gl-group src="#t${k}"></gl-group>`;
    const filler = '<br>'.repeat(100);
    const levels = Array.from(
      { length: 40 },
      (_, k) => `<template id="t${k}">${use(k + 1).repeat(2)}${filler}</template>`,
    );
    insert(`${levels.join('')}<template id="t40">${dot('')}</template>`);
    const scene = await front(use(0));
    expect(expectProblem(scene, 'limit').message).to.include('5,000 tags');
    expect(scene.problems).to.have.length(1);
    await change(scene, 'gl-group', { src: '#t38' });
    expect([scene.problems, marksOf(scene)]).to.eql([[], [0]]);
  });
});
