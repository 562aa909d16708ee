import { front } from '../core/stage.js';
import { expect, expectProblem, insert, mount } from '../support/index.js';
import { change, labelsOf } from './support.js';

const told = (scene) => labelsOf(scene).map(({ text, x }) => `${text}@${Math.round(x - 0.5)}`);

describe('copies of a label', () => {
  it('each stand at their place and say their own value', async () => {
    const scene = await front(
      '<gl-label count="3" position="i/2-.5 0 0" visible="i != t">k<gl-output value="i+n"></gl-output></gl-label>',
      'paused time="1"',
    );
    expect(told(scene)).to.eql(['k3@25', 'k5@75']);
    await change(scene, '', { time: 0 });
    expect(told(scene)).to.eql(['k4@50', 'k5@75']);
  });

  it('follow edits, and become one label again', async () => {
    const scene = await front('<gl-label count="2">a<gl-output value="i"></gl-output></gl-label>');
    await change(scene, 'gl-output', { value: 7 });
    expect(told(scene)).to.eql(['a7@50', 'a7@50']);
    await change(scene, 'gl-label', { textContent: '<b>' });
    expect(told(scene)).to.eql(['<b>@50', '<b>@50']);
    await change(scene, 'gl-label', { count: null, position: '.5 0 0' });
    expect(told(scene)).to.eql(['<b>@75']);
    await change(scene, 'gl-label', { visible: false });
    expect(told(scene)).to.eql([]);
  });

  it("look as the page's rules make the label", async () => {
    insert(
      '<style>.tag { padding: 7px; margin-top: 9px; color: teal } .tag .big { font-size: 30px; color: red }</style>',
    );
    const label = (more) => `<gl-label class="tag" ${more}>a <i class="big">b</i></gl-label>`;
    const looks = labelsOf(await front(label('') + label('count="1"'))).map(({ box, ...place }) => ({
      ...place,
      colors: [box, box.lastChild].map((part) => getComputedStyle(part).color),
    }));
    expect(looks[1]).to.eql(looks[0]);
  });

  it('are held in the picture by a camera that frames itself', async () => {
    const label = (i, more = '') => `<gl-label position="1.5*${i} 0 0" ${more}>far out</gl-label>`;
    const places = async (labels) =>
      told(await mount(`<gl-scene width="200" height="150"><gl-mesh></gl-mesh>${labels}</gl-scene>`));
    expect(await places(label('i', 'count="2"')))
      .to.eql(await places(label(0) + label(1)))
      .and.have.length(2);
  });

  it('stop at their limit', async () => {
    const scene = await front('<gl-label count="1e6" position="9 0 0">a</gl-label>');
    expect(expectProblem(scene, 'limit').message).to.include('2,000 copies of a label');
  });
});
