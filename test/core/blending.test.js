import {
  allowProblems,
  countPixels,
  expect,
  expectColor,
  expectProblem,
  expectSamePixels,
  mount,
  pixelAt,
  readPixels,
} from '../support/index.js';
import { at, BLUE, front, GREEN, NOTHING, RED } from './stage.js';

const pane = (color, attributes = '') =>
  `<gl-mesh ${attributes} shape="plane" shading="unlit" color="${color}"></gl-mesh>`;
const middle = async (content, attributes) => at(await front(content, attributes), 0, 0);

describe('opacity and blending', () => {
  it('composites as CSS opacity does, over a background and over the page', async () => {
    expectColor(await middle(pane('red', 'opacity=".5"'), 'background="white"'), [255, 128, 128, 255]);
    expectColor(await middle(pane('rgb(255 0 0 / 50%)'), 'background="white"'), [255, 128, 128, 255]);
    expectColor(pixelAt(readPixels(await front(pane('red', 'opacity=".5"')), 'white')), [255, 128, 128, 255]);
  });

  it('draws see-through meshes from far to near, in either order of tags', async () => {
    const panes = [
      pane('red', 'opacity=".5" position="0 0 .01"'),
      pane('blue', 'opacity=".5" shape="circle"'),
      pane('lime', 'position="0 0 -1"'),
    ];
    for (const order of [panes, [...panes].reverse()])
      expectColor(await middle(order.join('')), [127.5, 63.75, 63.75]);
  });

  it('gives one picture for crossing panes in either order', async () => {
    const panes = [
      pane('red', 'opacity=".5" rotation="0 40 0"'),
      pane('blue', 'opacity=".5" rotation="0 -40 0"'),
    ];
    expectSamePixels(await front(panes.join('')), await front(panes.reverse().join('')));
  });

  it('shows a glass ball inside a glass one, also off centre', async () => {
    const outer = pane('red', 'shape="sphere" scale="2" opacity=".5"');
    const inner = pane('blue', 'shape="sphere" scale=".5" position="0 0 .4" opacity=".5"');
    for (const content of [outer + inner, inner + outer])
      expectColor(await middle(content, 'background="black"'), [127.5, 0, 63.75]);
  });

  it('sorts the copies of one tag', async () => {
    const copies = pane('nth(i, red, blue)', 'count="2" opacity=".5" position="0 0 -i"');
    expectColor(await middle(copies, 'background="black"'), [127.5, 0, 63.75]);
  });

  it('adds, multiplies and takes GL factors', async () => {
    const over = (attributes) => middle(pane('0.4 0.5 1', attributes), 'background="0.5 0.2 0.4"');
    expectColor(await over('blend="add"'), [229.5, 178.5, 255]);
    expectColor(await over('blend="multiply"'), [51, 25.5, 102]);
    expectColor(await over('blend="ONE_MINUS_DST_COLOR ZERO"'), [51, 102, 153]);
    expectColor(await over('blend="src-alpha one-minus-src-alpha" opacity=".5"'), [114.75, 89.25, 178.5]);
    expectColor(await middle(pane('red', 'blend="multiply"')), RED);
  });

  for (const blend of ['one', 'add one', 'one multiply'])
    it(`explains blend="${blend}", and draws normally`, async () => {
      const scene = await front(pane('red', `blend="${blend}"`), 'background="blue"');
      expectProblem(scene, 'bad-blend');
      expectColor(at(scene, 0, 0), RED);
    });

  it('draws later tags later without the depth test or with own factors', async () => {
    const [near, far] = ['position="0 0 1"', 'position="0 0 -1" shape="circle"'];
    expectColor(await middle(pane('red', near) + pane('blue', `${far} depth-test="off"`)), BLUE);
    expectColor(await middle(pane('red', `${near} depth-test="off"`) + pane('blue', far)), BLUE);
    expectColor(
      await middle(pane('red', `${near} blend="one zero"`) + pane('blue', `${far} blend="one zero"`)),
      BLUE,
    );
    const scene = await front(pane('red', 'depth-test="off"') + pane('lime', 'depth-test="off"'));
    expectColor(at(scene, 0, 0), GREEN);
    scene.append(scene.firstChild);
    await scene.ready;
    expectColor(at(scene, 0, 0), RED);
  });

  it('draws the sides that it is asked to', async () => {
    allowProblems('nothing-in-view');
    expectColor(await middle(pane('red', 'side="back"')), NOTHING);
    expectColor(await middle(pane('red', 'side="front" rotation="0 180 0"')), NOTHING);
    expectColor(await middle(pane('red', 'side="back" rotation="0 180 0"')), RED);
  });

  for (const eye of ['1 2 3', '-4 .6 .5', '30 20 10'])
    for (const floor of [
      'shape="plane" rotation="-90 0 0" scale="3"',
      'shape="cube" position="0 -.5 0" scale="3 1 3"',
    ])
      it(`lets the later of two coplanar meshes win cleanly, from ${eye} on ${floor}`, async () => {
        const view = (content) =>
          mount(
            `<gl-scene width="150" height="150" eye="${eye}" fov="${eye > '3' ? 5 : 45}">${content}</gl-scene>`,
          );
        const rug = pane('blue', 'shape="circle" position=".1 0 .2" rotation="-90 0 25" scale="1.7"');
        const blue = (scene) =>
          countPixels(scene, ([red, , value, alpha]) => value === 255 && !red && alpha === 255);
        const alone = blue(await view(rug));
        expect(alone).to.be.above(100);
        expect(blue(await view(pane('red', floor) + rug))).to.equal(alone);
      });
});
