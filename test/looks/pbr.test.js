import { linear } from '../core/maths.js';
import { at, front } from '../core/stage.js';
import { underLamp } from '../materials/brdf.js';
import {
  countPixels,
  expect,
  expectColor,
  expectSamePixels,
  mount,
  mountAll,
  pixelAt,
} from '../support/index.js';
import { grey, neutral, shown } from './maths.js';

const plane = (more) => `<gl-mesh shape="plane" scale="2" shading="pbr" ${more}></gl-mesh>`;
const ball = (more) => `<gl-mesh shape="sphere" scale="2" shading="pbr" ${more}></gl-mesh>`;
const PLAIN = 'tone-mapping="none" environment="none"';

describe('pbr', () => {
  it('follows the glTF BRDF', async () => {
    const scene = await front(`<gl-light intensity="0.5"></gl-light>${plane('color="0.9 0.5 0.2"')}`, PLAIN);
    const [light, mesh] = scene.children;
    const base = [0.9, 0.5, 0.2].map(linear);
    for (const position of [
      [0, 0, 1],
      [1, 0, 3],
      [1, 2, 1],
      [-9, 0, 1],
    ])
      for (const [metal, rough] of [
        [0, 1],
        [0, 0.3],
        [1, 0.6],
        [1, 0.2],
        [0.5, 0.5],
      ]) {
        light.position = position;
        Object.assign(mesh, { metalness: metal, roughness: rough });
        await scene.ready;
        expectColor(
          pixelAt(scene),
          shown(
            underLamp({ baseColorFactor: base, metallicFactor: metal, roughnessFactor: rough }, position).map(
              (part) => part / 2,
            ),
          ),
        );
      }
  });

  it('is tone mapped by default, and a classic mesh beside it is not', async () => {
    const scene = await front(`<gl-light position="0 0 1"></gl-light>${plane('color="white" roughness="1"')}
      <gl-mesh shape="plane" position="0.7 0 1" scale="0.4" color="white" specular="black"></gl-mesh>
      <gl-mesh shape="plane" position="-0.7 0 1" scale="0.4" color="#3366cc" shading="unlit"></gl-mesh>`);
    expectColor(pixelAt(scene), shown(neutral(underLamp({ metallicFactor: 0 }, [0, 0, 1]))));
    expectColor(at(scene, 0.7, 0), [255, 255, 255]);
    expectColor(at(scene, -0.7, 0), [51, 102, 204]);
  });

  it('gives back all of an ambient light from any white surface', async () => {
    const scene = await front(
      `<gl-light type="ambient" intensity="0.5"></gl-light>${ball('color="white"')}`,
      PLAIN,
    );
    for (const [metalness, roughness] of [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 0.5],
      [1, 1],
    ]) {
      Object.assign(scene.children[1], { metalness, roughness });
      await scene.ready;
      for (const x of [0, 0.6, 0.95]) expectColor(at(scene, x, 0), grey(0.5), 2);
    }
  });

  it('shows no black on metal, from any side, with the default lights or its own', async () => {
    for (const light of ['', '<gl-light></gl-light>'])
      for (const eye of ['0 0 4', '0 -4 1', '1 1 -4']) {
        const metal = ball('color="white" metalness="1" roughness="0"');
        const scene = await mount(
          `<gl-scene width="60" height="60" eye="${eye}">${light}${metal}</gl-scene>`,
        );
        expect(countPixels(scene)).to.be.above(900);
        expect(countPixels(scene, ([red, , , alpha]) => alpha === 255 && red < 30)).to.equal(0);
      }
  });

  it('goes dark with its lights, also where they have the types of the default ones', async () => {
    const scene = await front(ball('metalness="1"'));
    expect(pixelAt(scene)[2]).to.be.above(100);
    const dark = (type) => `<gl-light type="${type}" intensity="0"></gl-light>`;
    scene.insertAdjacentHTML('beforeend', dark('directional') + dark('directional') + dark('ambient'));
    await scene.ready;
    expectColor(pixelAt(scene), [0, 0, 0, 255]);
  });

  it('looks the same left-handed', async () => {
    const scene = (hand) =>
      `<gl-scene width="60" height="60" handedness="${hand}">${ball('metalness="1" roughness="0.2"')}</gl-scene>`;
    const { children } = await mountAll(scene('right') + scene('left'));
    expectSamePixels(children[1], children[0], { tolerance: 2, outliers: 5 });
  });

  it('shows single terms', async () => {
    const scene = await front(
      `<gl-light position="0 0 1"></gl-light>${plane('color="white" roughness="0.2" terms="diffuse"')}`,
      PLAIN,
    );
    expectColor(pixelAt(scene), grey(0.96));
  });
});
