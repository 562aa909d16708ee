import { expect, expectColor, expectSamePixels, pixelAt, readPixels } from '../support/index.js';
import { cube, HEAD, Headset, LIME, MIDDLE, RED, SIDE } from './headset.js';

/** The length that VR gives the content's longest side. */
const SIZE = 0.6;
const at = (x, y, z) => [x, y, z].map((part, k) => MIDDLE[k] + part);

describe('VR', () => {
  let headset;
  beforeEach(() => void (headset = new Headset()));
  afterEach(() => headset.putAway());

  const colorAt = (point, eye) => pixelAt(headset.picture, ...headset.project(point, eye));
  const FRONT = 'direction="0 0 -1"';
  /** A bar of 6 × 1 × 1 units, which comes to 0.6 × 0.1 × 0.1 metres. */
  const BAR = cube('red', 'scale="6 1 1"');

  it('shows each eye the content within reach, on the colour of the page, and follows the head', async () => {
    await headset.enter('vr', cube('red', 'position="500 -20 7" scale="60 30 10"'), FRONT, 'background:#ffc');
    headset.expectBox(RED, MIDDLE, [SIZE, 0.3, 0.1]);
    for (const x of [1, 2 * SIDE - 1]) expectColor(pixelAt(headset.picture, x, 1), [255, 255, 204, 255]);
    headset.device.position.set(0.2, 1.9, -0.1);
    headset.lookDown(0.4);
    await headset.step();
    headset.expectBox(RED, MIDDLE, [SIZE, 0.3, 0.1]);
  });

  it("draws into the device's own framebuffer, through lenses that are off centre", async () => {
    await headset.enter('vr', BAR, FRONT);
    const gl = headset.device.activeSession.renderState.baseLayer.context;
    const [framebuffer, color] = [gl.createFramebuffer(), gl.createRenderbuffer()];
    gl.bindRenderbuffer(gl.RENDERBUFFER, color);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 2 * SIDE, SIDE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, color);
    const before = [0, 1].map((eye) => headset.boundsOf(RED, eye));
    const { getViewerPose } = window.XRFrame.prototype;
    headset.replace(window.XRWebGLLayer.prototype, 'framebuffer', framebuffer);
    headset.replace(window.XRFrame.prototype, 'getViewerPose', function (space) {
      const pose = getViewerPose.call(this, space);
      pose.views.forEach(({ projectionMatrix }, eye) => (projectionMatrix[8] = eye ? 0.25 : -0.25));
      return pose;
    });
    await headset.step();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.readPixels(0, 0, 2 * SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, headset.picture.data);
    // These rows run upward.
    before.forEach(([left, top, right, bottom], eye) => {
      const shift = ((eye ? -0.25 : 0.25) * SIDE) / 2;
      expect(headset.boundsOf(RED, eye)).to.eql([left + shift, SIDE - bottom, right + shift, SIDE - top]);
    });
  });

  // The lime cube is to the right of the red one, above it and nearer, as the page shows them.
  for (const [name, attributes, lime] of [
    ['z up', 'up="0 0 1" eye="0 -40 9"', '4 -4 4'],
    ['a left hand', 'handedness="left" eye="0 9 -40"', '4 4 -4'],
    ['the side that the page shows', 'eye="40 9 0"', '4 4 -4'],
  ])
    it(`respects ${name}`, async () => {
      const opposite = lime.replace(/-?4/g, (part) => -part);
      await headset.enter(
        'vr',
        cube('lime', `position="${lime}" scale="4" side="front"`) +
          cube('red', `position="${opposite}" scale="4"`),
        attributes,
      );
      headset.expectBox(LIME, at(0.2, 0.2, 0.2), 0.2);
      headset.expectBox(RED, at(-0.2, -0.2, -0.2), 0.2);
    });

  it('puts the reader at an eye that stands among the content, a metre to the unit', async () => {
    await headset.enter(
      'vr',
      cube('red', 'position="7 2 0"') + cube('lime', 'position="-9 2 0"'),
      'eye="4 2 0" target="9 2 0"',
    );
    headset.expectBox(RED, [0, HEAD[1], -3], 1);
  });

  it('puts the reader in a panorama, which is at no finite distance', async () => {
    await headset.enter('vr', cube('red', 'position="0 0 -4"'), 'controls="look" skybox="sky"');
    headset.expectBox(RED, [0, HEAD[1], -4], 1);
    for (const [x, y] of [
      [20, 20],
      [200, 90],
      [60, 220],
    ])
      expectColor(pixelAt(headset.picture, x + SIDE, y), pixelAt(headset.picture, x, y));
  });

  it("takes an author's camera for the subject, and not a wide floor", async () => {
    const floor = cube('gray', 'position="0 -1 0" scale="1000 0.01 1000"');
    await headset.enter('vr', floor + cube('red'), 'eye="0 1 3" target="0 0 0" fov="90"');
    const [left, , right] = headset.boundsOf(RED, 0);
    // The subject reaches one height of the picture, 2√10 units, to either side.
    const side = SIZE / (4 * Math.sqrt(10));
    expect(right - left).to.be.closeTo((side / (-MIDDLE[2] - side / 2)) * (SIDE / 2), 1.5);
  });

  it('orders see-through meshes pixel by pixel in each eye', async () => {
    const sheet = (color, turn) =>
      `<gl-mesh vertices="-1 -.5 0 1 -.5 0 -1 .5 0 1 .5 0" mode="triangle-strip" shading="unlit" color="${color}" opacity="0.5" rotation="0 ${turn} 0"></gl-mesh>`;
    await headset.enter('vr', sheet('red', 30) + sheet('blue', -30), `${FRONT} background="black"`);
    for (const eye of [0, 1]) {
      expectColor(colorAt(at(-0.15, 0, 0), eye), [128, 0, 64, 255], 2);
      expectColor(colorAt(at(0.15, 0, 0), eye), [64, 0, 128, 255], 2);
    }
  });

  it('has shadows and effects in each eye', async () => {
    await headset.enter(
      'vr',
      `<gl-light position="-1 0 1" shadow></gl-light>
      <gl-mesh color="red" specular="black" scale="6 6 0.02"></gl-mesh>
      <gl-mesh color="red" position="-1.5 1 1.5" scale="1 1 0.02"></gl-mesh>`,
      `${FRONT} effects="grayscale" gamma="off"`,
    );
    // The wall is 0.076 behind the middle. The shadow falls 1.5 units to the right of the card.
    const lit = 255 * Math.SQRT1_2 * 0.2126;
    for (const eye of [0, 1]) {
      expectColor(colorAt(at(0, 0.1, -0.075), eye), [0, 0, 0], 3);
      expectColor(colorAt(at(0.2, 0.1, -0.075), eye), [lit, lit, lit], 2);
    }
  });

  it('has glass, cuts and edges in each eye', async () => {
    const pane =
      '<gl-mesh shading="pbr" transmission="1" ior="1" roughness="0" color="yellow" scale="2 2 0.01" position="-2 0 1"></gl-mesh>';
    const bar = cube('cyan', 'scale="6 2 2" position="0 0 -1" cut="x > 2" show="edges"');
    await headset.enter('vr', pane + bar, `${FRONT} background="white" tone-mapping="none"`);
    for (const eye of [0, 1]) {
      expectColor(colorAt(at(-0.2, 0, 0.15), eye), LIME, 8);
      expectColor(colorAt(at(0.1, 0, 0.05), eye), [0, 255, 255]);
      expectColor(colorAt(at(0.25, 0, 0.05), eye), [255, 255, 255]);
      const [x, y] = headset.project(at(0.1, 0.1, 0.05), eye);
      expect(Math.min(...[-1, 0, 1].map((down) => pixelAt(headset.picture, x, y + down)[1]))).to.be.below(
        200,
      );
    }
  });

  it('lights a point alike for both eyes, however the head turns', async () => {
    await headset.enter('vr', '<gl-mesh color="orange" specular="black" scale="6 3 1"></gl-mesh>', FRONT);
    const point = at(0.2, 0.1, 0.05);
    const first = colorAt(point, 0);
    expectColor(colorAt(point, 1), first, 1);
    headset.lookDown(0.4);
    await headset.step();
    expectColor(colorAt(point, 1), first, 1);
  });

  it('shows the text of labels at their depth, and follows their outputs', async () => {
    const scene = await headset.enter(
      'vr',
      `${BAR}<gl-let name="k" value="1"></gl-let>
      <gl-label position="2 2 3" style="background:lime;color:lime;font:64px monospace">k<gl-output value="k"></gl-output></gl-label>`,
      FRONT,
    );
    const width = (eye) => headset.boundsOf(LIME, eye)[2] - headset.boundsOf(LIME, eye)[0];
    for (const eye of [0, 1]) {
      const [left, top, right, bottom] = headset.boundsOf(LIME, eye);
      const [x, y] = headset.project(at(0.2, 0.2, 0.3), eye);
      expect(Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y)).to.be.below(1.5);
    }
    const short = width(0);
    scene.querySelector('gl-let').value = '1000';
    await scene.querySelector('gl-let').ready;
    await headset.step();
    expect(width(0)).to.be.above(short * 1.5);
  });

  it('stands the text of axes at the depth of what it names', async () => {
    const axes = '<gl-axes x="0 1" y="0 1" z="0 1"></gl-axes>';
    await headset.enter('vr', axes, 'eye="0 0 5"', 'background:black;color:lime;font-size:48px');
    const [left, right] = [0, 1].map((eye) => headset.boundsOf(([red, green]) => green > red + 40, eye));
    // The text furthest to the left is beside an upright edge of the nearest side.
    const [inLeft, inRight] = [0, 1].map((eye) => headset.project(at(0, 0, SIZE / 2), eye)[0]);
    expect(right[0] - left[0]).to.be.closeTo(inRight - inLeft, 1.5);
  });

  it('goes on with the animation, and tells the page of each frame', async () => {
    let now = performance.now();
    headset.replace(performance, 'now', () => now);
    const scene = await headset.enter(
      'vr',
      cube('lime', 'position="2.5 0 0"') + cube('red', 'position="-2.5 min(t,1)-0.5 0"'),
      `${FRONT} paused`,
    );
    const times = [];
    scene.addEventListener('gl-frame', ({ detail }) => times.push(detail.time));
    headset.expectBox(RED, at(-0.25, -0.05, 0), 0.1);
    scene.paused = false;
    now += 750;
    await headset.step();
    headset.expectBox(RED, at(-0.25, 0.025, 0), 0.1);
    expect(times).to.have.length(1);
    expect(times[0]).to.be.closeTo(0.75, 1e-6);
  });

  it('makes a select a click on the mesh, and a drag a move', async () => {
    const scene = await headset.enter(
      'vr',
      cube('red', 'count="2" position="5*i 0 0"') + cube('lime', 'position="2.5 0 0"'),
      FRONT,
    );
    const clicks = [];
    scene.addEventListener('click', (event) => clicks.push(event));
    const hand = at(0.25, 0, 0.5);
    const select = async (target) => {
      headset.aim('right', hand, target);
      await headset.pull(1, 'right');
      await headset.pull(0, 'right');
    };
    await select(at(0.25, 0, 0));
    await select(at(0.25, 0.3, 0));
    expect(clicks.map(({ target, index }) => [target, index])).to.eql([[scene.firstElementChild, 1]]);
    [5, 0, 0.5].forEach((part, k) => expect(clicks[0].point[k]).to.be.closeTo(part, 1e-4));

    headset.aim('right', hand, at(0.25, 0, 0));
    await headset.pull(1, 'right');
    headset.aim('right', at(0.15, 0.2, 0.7), at(0.15, 0.2, 0));
    await headset.step();
    await headset.pull(0, 'right');
    await headset.dropHands();
    expect(clicks).to.have.length(1);
    headset.expectBox(LIME, at(-0.1, 0.2, 0.2), 0.1);
  });

  it('scales and turns it with two hands, or with a thumbstick', async () => {
    await headset.enter('vr', BAR, FRONT);
    const hold = (x, z) =>
      ['left', 'right'].forEach((side, k) => {
        const place = [k ? x : -x, 1.2, -0.3 + (k ? z : -z)];
        headset.aim(side, place, [place[0], 0, -1]);
      });
    hold(0.1, 0);
    await headset.pull(1, 'left', 'right');
    hold(0.15 * Math.cos(0.5), -0.15 * Math.sin(0.5));
    await headset.step();
    await headset.pull(0, 'left', 'right');
    await headset.dropHands();
    headset.expectBox(RED, MIDDLE, [0.9, 0.15, 0.15], 0.5);

    let now = performance.now();
    headset.replace(performance, 'now', () => now);
    await headset.step();
    const hand = headset.aim('right', [0.3, 1, 0], [0.3, 0, 0.1]);
    for (const axes of [
      [-1, 0],
      [-1, 0],
      [0, 1],
      [0, 1],
    ]) {
      hand.updateAxes('thumbstick', ...axes);
      now += 100;
      await headset.step();
    }
    headset.expectBox(
      RED,
      MIDDLE,
      [0.9, 0.15, 0.15].map((side) => side * Math.exp(-0.2)),
      0.1,
    );
  });

  it('leaves the page as it was, with what has changed since, and can be entered again', async () => {
    const scene = await headset.enter(
      'vr',
      '<gl-mesh shape="torus" color="red"><gl-texture pattern="checker"></gl-texture></gl-mesh>',
      'controls',
    );
    const [picture, camera, inside] = [readPixels(scene), scene.camera, headset.picture];
    expect(headset.button.getAttribute('aria-pressed')).to.equal('true');
    await headset.leave();
    await scene.ready;
    expect(scene.camera).to.eql(camera);
    expectSamePixels(scene, picture);

    await headset.press('vr');
    expectSamePixels(headset.picture, inside);
    scene.background = 'lime';
    await headset.step();
    expectColor(pixelAt(headset.picture, 1, 1), LIME);
    const drawn = new Promise((resolve) => scene.addEventListener('gl-frame', resolve));
    headset.button.click();
    await drawn;
    expect(headset.device.activeSession).to.equal(undefined);
    expectColor(pixelAt(scene, 1, 1), LIME);
  });
});
