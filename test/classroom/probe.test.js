import { countPixels, expect, expectColor, mountAll, pixelAt } from '../support/index.js';
import { expectNear, FLAT, numbersIn, partsOf } from './support.js';

async function figure(scene, content, probe) {
  const page = await mountAll(
    `<gl-scene ${scene}>${content}</gl-scene><gl-probe for="m" ${probe}></gl-probe>`,
  );
  return [...page.children];
}

const row = (probe, name) =>
  numbersIn(
    partsOf(probe, 'name')
      .find((each) => each.textContent === name)
      .closest('tr'),
  );
const note = (probe) => partsOf(probe, 'note')[0].textContent;
const CAMERA = 'width="200" height="100" eye="0 0 4" fov="90" near="1" far="5"';

describe('<gl-probe>', () => {
  it('follows a point to its pixel, and rings it without covering it', async () => {
    const [scene, probe] = await figure(
      CAMERA,
      '<gl-mesh id="m" position="0 0 1" scale="2" color="#36c" shading="unlit"></gl-mesh>',
      'point="0.25 0.25 0.5"',
    );
    expect(
      ['object', 'world', 'view', 'clip', 'NDC', 'pixel', 'colour'].map((name) => row(probe, name)),
    ).to.eql([
      [0.25, 0.25, 0.5, 1],
      [0.5, 0.5, 2, 1],
      [0.5, 0.5, -2, 1],
      [0.25, 0.5, 0.5, 2],
      [0.125, 0.25, 0.25],
      [112.5, 37.5],
      [51, 102, 204],
    ]);
    expectColor(pixelAt(scene, 112, 37), [51, 102, 204]);
    expectColor(pixelAt(scene, 118, 37), [255, 255, 255]);
    probe.remove();
    await scene.ready;
    expect(countPixels(scene, ([red]) => red > 60)).to.equal(0);
  });

  it('takes its ring away while it is hidden', async () => {
    const [scene, probe] = await figure(
      CAMERA,
      '<gl-mesh id="m" color="#36c" shading="unlit"></gl-mesh>',
      '',
    );
    for (const hidden of [true, false]) {
      probe.hidden = hidden;
      await scene.ready;
      expect(countPixels(scene, ([red]) => red > 60) === 0).to.equal(hidden);
    }
  });

  it('lists the vectors and terms of the equation', async () => {
    const lights =
      '<gl-light position="3 0 4"></gl-light><gl-light type="ambient" intensity="0.1"></gl-light>';
    const [scene, probe] = await figure(
      FLAT,
      `${lights}<gl-mesh id="m" color="1 0.5 0" specular="0 0 1" shininess="2"></gl-mesh>`,
      'point="0 0 0.5" lighting',
    );
    const expected = {
      n: [0, 0, 1],
      l: [0.6, 0, 0.8],
      v: [0, 0, 1],
      h: [0.1 ** 0.5, 0, 0.9 ** 0.5],
      ambient: [0.1, 0.05, 0],
      diffuse: [0.8, 0.4, 0],
      specular: [0, 0, 0.9],
      sum: [0.9, 0.45, 0.9],
    };
    for (const name in expected) expectNear(row(probe, name), expected[name], 0.001);
    expectColor(pixelAt(scene), [229.5, 114.75, 229.5]);
    expect(note(probe)).to.equal('');
  });

  const LAMPS =
    '<gl-light type="spot" position="1 2 4" angle="20" softness="0.9" decay="1" intensity="3"></gl-light><gl-light type="point" position="-2 0 3" range="6" color="#48f"></gl-light><gl-light type="hemisphere" intensity="0.2" ground-color="red"></gl-light>';
  for (const [mesh, lights, inside = ''] of [
    ['', ''],
    ['shading="phong" emissive="#210"', LAMPS],
    ['shading="gouraud" segments="8"', LAMPS],
    ['shading="flat" segments="8"', LAMPS],
    ['shading="toon"', LAMPS],
    ['normal-matrix="model" terms="diffuse"', LAMPS],
    ['', LAMPS, '<gl-texture pattern="checker" repeat="0.3"></gl-texture>'],
  ])
    it(`sums to the canvas with ${[mesh, lights && 'lamps', inside && 'a texture'].filter(Boolean).join(', ') || 'the defaults'}`, async () => {
      const [scene, probe] = await figure(
        'width="400" height="400" eye="0.5 0.3 4"',
        `${lights}<gl-mesh id="m" shape="sphere" scale="3 2 2" rotation="0 0 20" shininess="8" ${mesh}>${inside}</gl-mesh>`,
        'point="0.12 0.09 0.477" lighting',
      );
      const pixel = pixelAt(scene, ...row(probe, 'pixel'));
      expectColor(pixel, row(probe, 'colour'), 3);
      expectColor(pixel, row(probe, 'canvas'), 1);
      expect(Math.max(...pixel.slice(0, 3))).to.be.within(30, 254);
    });

  it('says when the point is clipped or hidden', async () => {
    const [, probe] = await figure(CAMERA, '<gl-mesh id="m"></gl-mesh>', 'point="0 0 9"');
    expect(note(probe)).to.include('behind the eye');
    Object.assign(probe, { point: '0 0 -0.5', lighting: true });
    await probe.ready;
    expect(note(probe)).to.include('hidden');
  });

  it('notes an edge over a transparent background, where only the alpha tells', async () => {
    const [, probe] = await figure(
      CAMERA,
      '<gl-mesh id="m" shape="plane" scale="2.05" color="orange" shading="unlit"></gl-mesh>',
      'point="0.5 0 0" lighting',
    );
    expect(note(probe)).to.include('on an edge');
  });

  for (const [why, mesh, point, lighting = ''] of [
    ['on an edge', '', '0.5 0.5 0.5'],
    ['on an edge', 'shading="pbr"', '0.5 0.5 0.5', 'lighting'],
    ['hidden', '', '0.2 0.2 -0.5'],
    ['not drawn here', '', '1.2 0 0'],
    ['see-through', 'opacity="0.5"', '0 0 0.5'],
  ])
    it(`says that the colour is not the point's own: ${why} ${mesh}`, async () => {
      const [, probe] = await figure(
        `${CAMERA} background="navy"`,
        `<gl-mesh id="m" scale="2" color="orange" ${mesh}></gl-mesh>`,
        `point="${point}" ${lighting}`,
      );
      expect(note(probe)).to.include(why);
    });

  it('has no note for a point inside a face, even at the border of the picture', async () => {
    const [, probe] = await figure(
      FLAT,
      '<gl-mesh id="m" scale="8 8 1" color="#36c" shading="unlit"></gl-mesh>',
      'point="0.25 -0.25 0.5"',
    );
    expect(row(probe, 'colour')).to.eql([51, 102, 204]);
    expect(note(probe)).to.equal('');
  });

  // n = v = +z, so n·h is the cosine of half the light's angle, and r·v is n·l.
  for (const [light, shading, diffuse, specular, says] of [
    ['3 0 4', 'blinn-phong', 'n·l = 0.800', '(n·h)² = 0.900', /^$/],
    ['3 0 -4', 'blinn-phong', 'n·l = −0.800 → 0', '(n·h)² = 0.100 → 0', /behind the surface/],
    ['3 0 -4', 'phong', 'n·l = −0.800 → 0', 'r·v = −0.800 → 0', /behind the surface/],
    ['3 0 4', 'toon', 'n·l = 0.800 → 1.000', '(n·h)² = 0.900 → 1.000', /steps/],
  ])
    it(`prints true equations for ${shading} lit from ${light}`, async () => {
      const [, probe] = await figure(
        FLAT,
        `<gl-light position="${light}"></gl-light><gl-mesh id="m" shading="${shading}" shininess="2"></gl-mesh>`,
        'point="0 0 0.5" lighting',
      );
      expect(partsOf(probe, 'caption').map((each) => each.textContent)).to.include.members([
        diffuse,
        specular,
      ]);
      expect(note(probe)).to.match(says);
    });
});
