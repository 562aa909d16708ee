import { hasOddCombination } from '../../src/elements/odd-combinations.ts';
import { allowProblems, expect, expectProblem, mount } from '../support/index.js';

const TRIANGLE = 'vertices="0 0 0 1 0 0 0 1 0"';
const OBJ = `format="obj" src="data:,${encodeURIComponent('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n')}"`;
const IDENTITY = '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1';
const CHECKER = '<gl-texture pattern="checker"></gl-texture>';

const sceneWith = (content, attributes = '') =>
  mount(`<gl-scene width="20" height="20" ${attributes}>${content}</gl-scene>`);
const tag = (name, attributes, content = '') => `<gl-${name} ${attributes}>${content}</gl-${name}>`;

/** Puts a tag where it belongs, and returns its scene and itself. */
async function place(name, attributes) {
  const own = tag(name, `id="it" ${attributes}`);
  const scene = await (name === 'scene'
    ? sceneWith(tag('mesh', ''), `id="it" ${attributes}`)
    : sceneWith(name === 'texture' ? tag('mesh', '', own) : own));
  return [scene, document.getElementById('it')];
}

describe('an attribute with no effect', () => {
  // The tag, what it has besides, the attribute, and what the message names.
  for (const [name, others, idle, cause] of [
    ['mesh', TRIANGLE, 'fit', 'only a model'],
    ['mesh', TRIANGLE, 'shape="sphere"', 'beside vertices'],
    ['mesh', TRIANGLE, 'segments="4"', 'beside vertices'],
    ['mesh', TRIANGLE, 'point-size="9"', 'mode="points"'],
    ['mesh', OBJ, TRIANGLE, 'beside src'],
    ['mesh', 'shape="icosahedron"', 'segments="4"', 'icosahedron'],
    ['mesh', 'curve="u 0 0"', 'v="0 2"', 'without surface'],
    ['mesh', '', 'u="0 2"', 'surface or curve'],
    ['mesh', '', 'show="grid"', 'surface or equation'],
    ['axes', 'quaternion="0 0 0 1"', 'rotation="0 9 0"', 'beside quaternion'],
    ['mesh', '', 'mode="lines"', 'without vertices'],
    ['mesh', '', 'animation="run"', 'without src'],
    ['mesh', '', 'line-width="3"', 'mode="lines"'],
    ['mesh', '', 'metalness="1"', 'shading="pbr"'],
    ['mesh', 'shading="unlit"', 'shininess="9"', 'shading="blinn-phong"'],
    ['group', 'quaternion="0 0 0 1"', 'rotation="0 9 0"', 'beside quaternion'],
    ['light', '', 'angle="20"', 'type="spot"'],
    ['light', '', 'range="20"', 'type="point" or type="spot"'],
    ['light', '', 'ground-color="red"', 'hemisphere'],
    ['light', '', 'rotation="0 9 0"', 'position and target'],
    ['light', 'type="point"', 'target="1 0 0"', 'beside type="point"'],
    ['light', 'type="ambient"', 'position="1 0 0"', 'beside type="ambient"'],
    ['texture', 'pattern="grid" as="emissive"', 'blend="add"', 'as="color"'],
    ['texture', 'pattern="grid"', 'name="wood"', '<gl-shader>'],
    ['scene', 'eye="0 0 5" direction="0 0 -1"', 'target="1 0 0"', 'beside direction'],
    ['scene', 'eye="0 0 5" frustum="-1 1 -1 1"', 'fov="20"', 'beside frustum'],
    ['scene', `eye="0 0 0.7" projection-matrix="${IDENTITY}"`, 'far="9"', 'beside projection-matrix'],
  ])
    it(`says so until it is removed: ${idle} on <gl-${name} ${others.slice(0, 24)}>`, async () => {
      const attribute = idle.split('=')[0];
      const [scene, element] = await place(name, `${others} ${idle}`);
      const { message, level } = expectProblem(scene, scene.problems[0]?.code);
      expect([level, scene.problems.length]).to.eql(['warning', 1]);
      expect(message).to.include(`> ${attribute}=`).and.include('no effect').and.include(cause);
      // The check is in this page by now, but another would have had to load it.
      expect(hasOddCombination(element.node)).to.equal(true);
      element.removeAttribute(attribute);
      await scene.ready;
      expect(scene.problems).to.eql([]);
    });

  const TURNS = 'rotation=0,9,0 quaternion=0,0,0,1 scale=2';
  for (const [name, settings] of Object.entries({
    mesh: `vertices=0,0,0,1,0,0,0,1,0 indices=0,1,2 mode=lines mode=points shape=icosahedron segments=4 text=a depth=1
      surface=u,v,0 curve=u,0,0 equation=z=x where=x>0 u=0,2 v=0,2 show=grid show=edges trail=1 fit=on variant=a
      shading=pbr shading=unlit shading=toon metalness=1 transmission=1 blend=add specular=red shininess=9
      terms=diffuse line-width=3 point-size=3 ${TURNS}`,
    light: `type=point type=spot type=ambient type=hemisphere position=1,1,1 target=0,1,0 ground-color=red decay=1
      angle=20 transform=translate(1,0,0) ${TURNS}`,
  }))
    it(`is suspected in every pair of settings on <gl-${name}> where there is one`, async () => {
      allowProblems();
      const loadsAll = tag('mesh', 'equation="z = x" segments="2" depth="1"');
      const scene = await sceneWith(loadsAll + tag(name, 'id="it" hidden'));
      const element = document.getElementById('it');
      const all = settings.split(/\s+/).map((setting) => setting.split(/=(.*)/, 2));
      const pairs = all.flatMap((first, k) => all.slice(k).map((second) => [first, second]));
      const outcomes = pairs.map((pair) => {
        for (const setting of pair) element.setAttribute(...setting);
        const isTold = scene.problems.some(
          (problem) => problem.element === element && problem.message.includes('no effect'),
        );
        const outcome = { isTold, isSuspected: hasOddCombination(element.node), html: element.outerHTML };
        for (const [attribute] of pair) element.removeAttribute(attribute);
        return outcome;
      });
      expect(outcomes.some(({ isTold }) => isTold)).to.equal(true);
      const missed = outcomes.filter(({ isTold, isSuspected }) => isTold && !isSuspected);
      expect(missed.map(({ html }) => html)).to.eql([]);
    });

  it('follows the keyword that decides, also as a property and after a move', async () => {
    const [scene, light] = await place('light', 'type="spot" angle="20"');
    await Object.assign(light, { type: 'point' }).parentNode.ready;
    scene.append(light);
    expectProblem(scene, 'lone-attribute');
    light.type = 'spot';
    expect(scene.problems).to.eql([]);
  });

  it('is not told of where an input chooses the keyword', async () => {
    const scene = await mount(`<select name="look"><option>phong</option><option>pbr</option></select>
      <gl-scene><gl-mesh shading="look" metalness="1" shininess="9"></gl-mesh></gl-scene>`);
    expect(scene.problems).to.eql([]);
  });

  it('is not suspected where the attributes suit each other', async () => {
    const scene = await sceneWith(
      tag('mesh', `${TRIANGLE} mode="line-loop" line-width="3" colors="1 0 0 0 1 0 0 0 1"`) +
        tag('mesh', 'shape="sphere" segments="8" shininess="9" rotation="0 9 0" scale="2"', CHECKER) +
        tag('mesh', 'shading="normals"') +
        tag('light', 'type="spot" position="0 3 0" target="1 0 0" angle="20" range="9"'),
      'eye="0 0 5" target="0 1 0" fov="30" near="1" far="9"',
    );
    for (const element of [scene, ...scene.querySelectorAll('*')])
      expect(hasOddCombination(element.node), element.outerHTML).to.equal(false);
  });
});

describe('hidden', () => {
  it('says that it does not read an input, and what does', async () => {
    const [scene, mesh] = await place('mesh', 'hidden="box"');
    expect(expectProblem(scene, 'hidden-value').message).to.include('visible="box"');
    mesh.setAttribute('hidden', 'hidden');
    await scene.ready;
    expect(scene.problems).to.eql([]);
  });
});

describe('a texture on a mesh with no coordinates', () => {
  for (const [name, geometry] of Object.entries({ 'a model': OBJ, vertices: TRIANGLE }))
    it(`is told of: ${name}`, async () => {
      const scene = await sceneWith(tag('mesh', geometry, CHECKER));
      expect(expectProblem(scene, 'no-uvs').message).to.include('no texture coordinates');
      scene.querySelector('gl-texture').remove();
      await scene.ready;
      expect(scene.problems).to.eql([]);
    });
});
