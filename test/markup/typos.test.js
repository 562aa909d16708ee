import { countPixels, expect, expectProblem, insert, mount, mountAll } from '../support/index.js';
import { codesOf, mountScene, sceneOf } from './scenes.js';

const mesh = (attributes) => `<gl-mesh ${attributes}></gl-mesh>`;

describe('typos', () => {
  it('are named with the tag and the likely fix, and the rest draws', async () => {
    const scene = await mountScene(mesh('id="moon" postion="1 0 0"'));
    expect(expectProblem(scene, 'unknown-attribute')).to.eql({
      level: 'error',
      code: 'unknown-attribute',
      message: '<gl-mesh id="moon"> has no attribute "postion". Did you mean "position"?',
      element: scene.firstChild,
    });
    expect(countPixels(scene)).to.equal(32 * 32);
  });

  for (const [way, misspell] of Object.entries({
    setAttributeNode: (tag) => tag.setAttributeNode(document.createAttribute('colour')),
    setAttributeNS: (tag) => tag.setAttributeNS(null, 'colour', 'red'),
    toggleAttribute: (tag) => tag.toggleAttribute('colour'),
    'renaming, as in developer tools'({ attributes }) {
      attributes.setNamedItem(document.createAttribute('colour'));
      attributes.removeNamedItem('color');
    },
  }))
    it(`are found when they come later, by ${way}`, async () => {
      const scene = await mountScene(mesh('color="red"'));
      misspell(scene.firstChild);
      await scene.ready;
      expect(expectProblem(scene, 'unknown-attribute').message).to.include('"color"');
    });

  for (const [html, code, hint] of [
    [mesh('colour="red"'), 'unknown-attribute', '"color"'],
    [mesh('lineWidth="3"'), 'unknown-attribute', '"line-width"'],
    [mesh('depth_test="off"'), 'unknown-attribute', '"depth-test"'],
    [mesh('pos="1 0 0"'), 'unknown-attribute', '"position"'],
    [mesh('rotate="0 45 0"'), 'unknown-attribute', '"rotation"'],
    [mesh('translate="1 0 0"'), 'unknown-attribute', '"position"'],
    [mesh('type="sphere"'), 'unknown-attribute', '"shape"'],
    [mesh('texture="a.png"'), 'texture-attribute', '<gl-texture src='],
    [mesh('banana="1"'), 'unused-attribute', 'data-'],
    [mesh('constructor="1"'), 'unused-attribute', 'data-'],
    [mesh('scale=1 2 3'), 'unquoted-value', 'scale="1 2 …"'],
    [mesh('shape="shpere"'), 'unknown-keyword', '"sphere"'],
    [mesh('color="gren"'), 'unknown-name', '"green"'],
    [mesh('rotation="0 1/2t 0"'), 'ambiguous-product', '1/(2*t)'],
    [mesh('position="1 2"'), 'wrong-count', '3'],
    [mesh('vertices="0 0 0 1 0 0 0 1 0" indices="1 2 3"'), 'bad-index', 'from 0 to 2'],
    [`<gl-group color="red">${mesh('')}</gl-group>`, 'misplaced-attribute', '<gl-mesh>'],
    ['<gl-light intesity="2"></gl-light>', 'unknown-attribute', '"intensity"'],
    ['<gl-mseh></gl-mseh>', 'unknown-tag', '<gl-mseh> is not a gl-scene tag. Did you mean <gl-mesh>?'],
    ['<gl-mseh><gl-texture pattern="uv"></gl-texture></gl-mseh>', 'unknown-tag', '<gl-mesh>'],
    ['<mesh></mesh>', 'unknown-tag', '<gl-mesh>'],
    ['<gl_light></gl_light>', 'unknown-tag', '<gl-light>'],
    ['<g1-group></g1-group>', 'unknown-tag', '<gl-group>'],
    ['<gl-sphere></gl-sphere>', 'unknown-tag', '<gl-mesh shape="sphere">'],
    ['<gl-camera></gl-camera>', 'unknown-tag', 'eye='],
    ['<gl-banana></gl-banana>', 'unknown-tag', '<gl-light>'],
    ['<gl-texture pattern="uv"></gl-texture>', 'texture-outside-mesh', '<gl-mesh>'],
    [
      '<gl-shader><script type="x-shader/x-fragment">void main() {}</script></gl-shader>',
      'shader-outside-mesh',
      'as="effect"',
    ],
  ])
    it(`get one message for ${html}`, async () => {
      const scene = await mountScene(html);
      expect(expectProblem(scene, code).message).to.include(hint);
      expect(codesOf(scene)).to.eql([code]);
    });

  it('are found on scenes and on tags that stand in the text', async () => {
    const page = await mountAll(`${sceneOf(mesh(''), 'contorls')}<gl-slider name="a" mxa="3"></gl-slider>`);
    expect(expectProblem(page.firstChild, 'unknown-attribute').message).to.include('"controls"');
    const heard = new Promise((resolve) => page.addEventListener('gl-problem', resolve));
    page.lastChild.setAttribute('lable', 'Tilt');
    expect((await heard).detail.message).to.equal(
      '<gl-slider> has no attribute "lable". Did you mean "label"?',
    );
  });

  it('are not seen in global, data, ARIA and framework attributes, or in the elements of the page', async () => {
    const quiet = `id="a" class="b" style="color:red" title="c" lang="en" dir="ltr" translate="no" tabindex="-1"
      part="d" itemprop="e" data-x="1" aria-hidden="true" role="img" onload="" v-if="a" v-cloak :position="p"
      @click="f" #ref x-data x-bind:color="c" [position]="p" (click)="f" *ngFor="x" _ngcontent-c1 ng-reflect-a="1"
      hx-get="/" wire:key="1" key="k" ref="r" bind:this="m" .scale="s" ?fit="f" xmlns="x"`;
    const scene = await mountScene(`<my-part><span>${mesh(quiet)}</span></my-part>`, quiet);
    expect(codesOf(scene)).to.eql([]);
  });

  it('are not seen in the uniforms of a shader, and an effect needs no mesh', async () => {
    const scene = await mountScene(`${mesh('')}<gl-shader as="effect" strength="0.5">
      <script type="x-shader/x-fragment">precision mediump float; uniform float strength;
      void main() { gl_FragColor = vec4(strength); }</script></gl-shader>`);
    expect(codesOf(scene)).to.eql([]);
  });

  it('come and go with the attribute', async () => {
    const scene = await mountScene(mesh(''));
    for (const name of ['postion', 'scael']) {
      scene.firstChild.setAttribute(name, '1');
      await scene.ready;
      expect(expectProblem(scene, 'unknown-attribute').message).to.include(name);
      scene.firstChild.removeAttribute(name);
      await scene.ready;
      expect(codesOf(scene)).to.eql([]);
    }
  });

  it('come and go with the tag, and leave when the page defines it', async () => {
    const scene = await mountScene(mesh(''));
    const tag = document.createElement('gl-house');
    for (const mend of [
      () => tag.remove(),
      () => customElements.define('gl-house', class extends HTMLElement {}),
    ]) {
      scene.append(tag);
      await scene.ready;
      expect(expectProblem(scene, 'unknown-tag').element).to.equal(tag);
      mend();
      await scene.ready;
      expect(codesOf(scene)).to.eql([]);
    }
  });

  it('follow a tag to another scene', async () => {
    const [from, to] = (await mountAll(sceneOf(mesh('postion="1"')) + sceneOf(''))).children;
    to.append(from.firstChild);
    await Promise.all([from.ready, to.ready]);
    expectProblem(to, 'unknown-attribute');
    expect(codesOf(from)).to.eql([]);
  });

  it('name a misspelt scene through the tags in it', async () => {
    const page = insert(`<gl-sceen>${mesh('')}</gl-sceen>`);
    const { detail } = await new Promise((resolve) => page.addEventListener('gl-problem', resolve));
    expectProblem({ problems: [detail] }, 'misspelt-scene');
    expect(detail.message).to.include('<gl-sceen>').and.include('<gl-scene>?');
  });

  for (const [attributes, meant] of [
    ['rotation="titl 0 0"', 'tilt'],
    ['rotation="$Tilt 0 0"', 'tilt'],
    ['color="piant"', 'paint'],
    ['shape="from"', 'form'],
  ])
    it(`point to the page's own input for ${attributes}`, async () => {
      const scene = await mount(
        `${sceneOf(mesh(attributes))}<input name="tilt"><input id="paint"><select name="form"></select>`,
      );
      expect(expectProblem(scene, scene.problems[0].code).message).to.include(`Did you mean "${meant}"?`);
    });
});

describe('a stranded tag', () => {
  it('is told of by the scene before it, until it is moved in', async () => {
    const page = await mountAll(`${sceneOf('')}${sceneOf('')}<gl-group>${mesh('')}</gl-group>${sceneOf('')}`);
    const [first, second, group, third] = page.children;
    expect(expectProblem(second, 'stranded-tag').element).to.equal(group);
    expect([first, second, third].map(codesOf)).to.eql([[], ['stranded-tag'], []]);
    second.append(group);
    await second.ready;
    expect(codesOf(second)).to.eql([]);
    expect(second.stats.triangles).to.equal(12);
  });

  it('is forgotten when it is removed', async () => {
    const scene = await mount(sceneOf('') + mesh(''));
    expectProblem(scene, 'stranded-tag').element.remove();
    await scene.ready;
    expect(codesOf(scene)).to.eql([]);
  });
});
