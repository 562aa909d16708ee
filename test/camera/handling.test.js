import { part, record, useManualClock } from '../stage/watch.js';
import { countPixels, expect, expectProblem, gesturesTaken, insert } from '../support/index.js';
import {
  bearing,
  doubleClick,
  expectNear,
  MIDDLE,
  orbit,
  pointer,
  project,
  stroke,
  withReducedMotion,
  zoom,
} from './gestures.js';
import { HEIGHT, key, place, RED, redShare, still } from './support.js';

const { exp, tan, PI } = Math;
const CUBE = `<gl-mesh ${RED}></gl-mesh>`;
const facing = (content = CUBE, attributes = '') => still(content, `${attributes} controls eye="0 0 5"`);
/** What one pixel spans at a depth of 1. */
const PIXEL = (2 * tan(PI / 8)) / HEIGHT;

describe('inertia', () => {
  const step = useManualClock();

  /** Drags left by 2 pixels, or 3 degrees, every 10 ms, and lets go after a pause. */
  async function flick(scene, pause = 0, init) {
    pointer(scene, 'down', [100, 60], init);
    await gesturesTaken();
    for (let move = 1; move <= 10; move++) {
      step(10);
      pointer(scene, 'move', [100 - 2 * move, 60], init);
    }
    step(pause);
    pointer(scene, 'up', [80, 60], init);
  }

  for (const [pointerType, frame] of [
    ['mouse', 10],
    ['touch', 50],
    ['pen', 200],
  ])
    it(`runs on after a flick of a ${pointerType}, the same in frames of ${frame} ms, and ends`, async () => {
      const scene = await facing();
      await flick(scene, 0, { pointerType });
      const cameras = record(scene, 'gl-camera');
      for (let time = 0; time < 200; time += frame) step(frame);
      expectNear(bearing(scene), [30 + 300 * 0.2 * (1 - exp(-1)), 0, 5]);
      expect(cameras.at(-1)).to.eql(scene.camera);
      step(3000);
      expectNear(bearing(scene), [90, 0, 5], 0.01);
      const { length } = cameras;
      step(100);
      expect(cameras).to.have.length(length);
    });

  for (const [name, stop, turn] of [
    ['a press', (scene) => pointer(scene, 'down', MIDDLE), 30],
    ['a new eye', (scene) => (scene.eye = '5 0 5'), 45],
    ['a reset', (scene) => key(scene, 'Home'), 0],
  ])
    it(`stops at ${name}`, async () => {
      const scene = await facing();
      await flick(scene);
      await stop(scene);
      step(500);
      expectNear(bearing(scene), [turn]);
    });

  it('is not there after a drag that came to rest, or with reduced motion', async () => {
    const scene = await facing();
    await flick(scene, 150);
    step(500);
    await withReducedMotion(() => flick(scene));
    step(500);
    expectNear(bearing(scene), [60]);
  });
});

describe('zooming', () => {
  const WALL = `<gl-mesh shape="plane" scale="4" position="0 0 1" ${RED}></gl-mesh>`;

  for (const attributes of ['', 'projection="orthographic"', 'handedness="left"', 'frustum="-.2 .6 -.3 .3"'])
    it(`keeps the point under the pointer, in and out: ${attributes}`, async () => {
      const scene = await facing(WALL, attributes);
      const before = place(scene);
      const [x, y] = [100, 40];
      const { point } = await scene.pick(x, y);
      const beside = [point[0] + 0.1, point[1], point[2]];
      const gap = project(scene, beside)[0] - x;
      await zoom(scene, -8, [x, y]);
      expectNear([...project(scene, point), project(scene, beside)[0] - x], [x, y, gap * exp(1.2)], 1e-3);
      await zoom(scene, 8, [x, y]);
      expectNear(place(scene), before, 1e-4);
    });

  it('keeps the point between two fingers', async () => {
    const scene = await facing(WALL);
    const { point } = await scene.pick(100, 40);
    const finger = (type, pointerId, x) =>
      pointer(scene, type, [x, 40], { pointerId, pointerType: 'touch', isPrimary: pointerId === 1 });
    finger('down', 1, 90);
    finger('down', 2, 110);
    for (let spread = 11; spread <= 20; spread++) {
      finger('move', 1, 100 - spread);
      finger('move', 2, 100 + spread);
    }
    await gesturesTaken();
    expectNear([...project(scene, point), scene.camera.eye[2]], [100, 40, 1 + 4 / 2], 0.5);
    expect(bearing(scene)[2]).to.be.closeTo(2.5, 1e-6);
  });

  const [RING, BEHIND] = ['shape="torus" rotation="90 0 0"', `position="0 0 -20" scale="3" ${RED}`];
  for (const [name, front] of [
    ['through a hole', `<gl-mesh ${RING}></gl-mesh>`],
    ['through a wall', '<gl-mesh shape="plane"></gl-mesh>'],
  ])
    it(`goes ${name} in the middle to what lies behind, and stops before that`, async () => {
      const scene = await facing(`${front}<gl-mesh ${BEHIND}></gl-mesh>`);
      await zoom(scene, -150);
      await scene.ready;
      expectNear(scene.camera.eye, [0, 0, -18.5 + 5 / 100], 1e-3);
      expect(redShare(scene)).to.equal(1);
    });

  it('goes on past the middle where nothing is under the pointer', async () => {
    const scene = await facing('<gl-mesh count="22" position="i % 2 * 2 - 1, 0, 10 - i"></gl-mesh>');
    await key(scene, '+', 30);
    expect(scene.camera.eye[2]).to.be.below(-5);
  });

  it('leaves the content in view, however far and wherever the reader zooms and pans', async () => {
    const scene = await facing();
    for (const [name, act] of Object.entries({
      in: () => zoom(scene, -100),
      out: () => zoom(scene, 100),
      'in at a corner': () => zoom(scene, -100, [2, 2]),
      'out at a corner': () => zoom(scene, 100, [2, 2]),
      pan: () => stroke(scene, MIDDLE, [5000, 3000], { shiftKey: true }),
    })) {
      await act();
      await scene.ready;
      expect(countPixels(scene), name).to.be.above(9);
      await key(scene, 'Home');
    }
  });

  it("stays between the author's planes", async () => {
    const scene = await facing(CUBE, 'near="1" far="9"');
    await zoom(scene, -100);
    expect(scene.camera.eye[2]).to.be.closeTo(0.5 + 1.1, 1e-5);
    await zoom(scene, 100);
    expect(bearing(scene)[2]).to.be.closeTo(9, 1e-5);
  });
});

describe('a double click', () => {
  const step = useManualClock();
  const AT = [90, 55];
  const POINT = [10 * PIXEL * 4.5, 5 * PIXEL * 4.5, 0.5];

  it('glides the pivot to the point on the mesh, and beside it resets', async () => {
    const scene = await facing();
    await doubleClick(scene, AT);
    expectNear(place(scene), [0, 0, 5, 0, 0, 0]);
    step(175);
    expectNear(
      scene.camera.target,
      POINT.map((part) => part / 2),
      1e-5,
    );
    step(175);
    expectNear(place(scene), [POINT[0], POINT[1], 5, ...POINT], 1e-5);
    await orbit(scene, 60, 30);
    expectNear(project(scene, POINT), MIDDLE, 1e-3);
    await doubleClick(scene, [3, 3]);
    expectNear(place(scene), [0, 0, 5, 0, 0, 0]);
  });

  it('is two taps of a finger or a pen, whether or not the browser adds its own, and jumps with reduced motion', () =>
    withReducedMotion(async () => {
      for (const pointerType of ['touch', 'pen']) {
        const scene = await facing();
        for (const wait of [900, 900, 200]) {
          expectNear(scene.camera.target, [0, 0, 0]);
          step(wait);
          await stroke(scene, AT, AT, { pointerType });
        }
        await doubleClick(scene, AT);
        expectNear(scene.camera.target, POINT, 1e-5);
      }
    }));
});

describe('ranges', () => {
  it('stop the reader at each end, and the way back starts at once', async () => {
    const scene = await facing(CUBE, 'tilt-range="-10 45" turn-range="-30 60deg" distance-range="3 8"');
    await orbit(scene, 150, 90);
    await zoom(scene, 20);
    expectNear(bearing(scene), [60, 45, 8]);
    await orbit(scene, -15, -15);
    expectNear(bearing(scene), [45, 30, 8]);
    await orbit(scene, -150, -90);
    await zoom(scene, -20);
    expectNear(bearing(scene), [-30, -10, 3]);
  });

  it("give way to the author's eye, and may run round the back", async () => {
    const scene = await still(
      CUBE,
      'controls eye="0 0 -5" tilt-range="20 45" turn-range="135 225" distance-range="1 2"',
    );
    expectNear(place(scene), [0, 0, -5]);
    await orbit(scene, 90, -30);
    await zoom(scene, 3);
    expectNear(bearing(scene), [-135, 0, 5]);
  });

  it('hold an automatic camera from its first picture, and after a reset', async () => {
    const scene = await still(CUBE, 'controls tilt-range="40 80" turn-range="-20 20" distance-range="6 9"');
    expectNear(bearing(scene), [20, 40, 6]);
    await orbit(scene, -15, 15);
    expectNear(bearing(scene), [5, 55, 6]);
    await key(scene, 'Home');
    expectNear(bearing(scene), [20, 40, 6]);
  });

  it('count from the front and the level where z is up', async () => {
    const scene = await still(CUBE, 'controls up="0 0 1" eye="0 -5 0" tilt-range="0 30" turn-range="0 90"');
    await orbit(scene, 150, 90);
    expectNear(scene.camera.eye, [5 * Math.cos(PI / 6), 0, 2.5]);
  });

  for (const [attributes, code] of [
    ['controls turn-range="170 -170"', 'empty-camera-range'],
    ['controls distance-range="-2 0"', 'empty-camera-range'],
    ['tilt-range="0 90"', 'lone-attribute'],
    ['controls="look" eye="0 0 5" distance-range="1 2"', 'overruled-attribute'],
  ])
    it(`say what is wrong with ${attributes}`, async () => {
      await expectProblem(await still(CUBE, attributes), code);
    });
});

describe('auto-rotate', () => {
  const step = useManualClock();
  async function turning(attributes, after = '') {
    const scene = insert(
      `<gl-scene width="160" height="120" eye="0 0 5" ${attributes}>${CUBE}</gl-scene>${after}`,
    ).firstChild;
    await scene.ready;
    return scene;
  }
  const turnAfter = (scene, ms) => (step(ms), bearing(scene));

  for (const [attributes, degrees] of [
    ['auto-rotate', 20],
    ['auto-rotate="-45"', -45],
    ['auto-rotate="0.25turn"', 90],
    ['auto-rotate="spin"', 20],
    ['auto-rotate="false"', 0],
    ['auto-rotate paused', 0],
  ])
    it(`${attributes} turns the content ${degrees} degrees a second`, async () => {
      const scene = await turning(attributes, '<input type="checkbox" name="spin" checked>');
      const cameras = record(scene, 'gl-camera');
      expectNear(turnAfter(scene, 1500), [-1.5 * degrees, 0, 5]);
      expect(cameras).to.eql([]);
    });

  it('turns again when it was switched off under a press, and on after it', async () => {
    const scene = await turning('auto-rotate controls');
    pointer(scene, 'down', MIDDLE);
    scene.autoRotate = false;
    await scene.ready;
    pointer(scene, 'up', MIDDLE);
    scene.autoRotate = true;
    await scene.ready;
    expectNear(turnAfter(scene, 4000), [-20]);
  });

  it('stands when it is switched on under a press', async () => {
    const scene = await turning('auto-rotate controls');
    scene.autoRotate = false;
    await scene.ready;
    pointer(scene, 'down', MIDDLE);
    scene.autoRotate = true;
    await scene.ready;
    expectNear(turnAfter(scene, 1000), [0]);
    pointer(scene, 'up', MIDDLE);
    expectNear(turnAfter(scene, 4000), [-20]);
  });

  it('stands while the reader holds it and for three seconds more, and goes on from there', async () => {
    const scene = await turning('auto-rotate controls');
    step(1000);
    pointer(scene, 'down', MIDDLE);
    expectNear(turnAfter(scene, 9000), [-20]);
    pointer(scene, 'move', [60, 60]);
    pointer(scene, 'up', [60, 60]);
    expectNear(turnAfter(scene, 3000), [10]);
    expectNear(turnAfter(scene, 1000), [-10]);
  });

  it('changes its rate and stops where it is, and starts from a new eye', async () => {
    const scene = await turning('auto-rotate');
    step(1000);
    for (const [rate, turn] of [
      [50, -70],
      [false, -70],
      [true, -90],
    ]) {
      scene.autoRotate = rate;
      await scene.ready;
      expectNear(turnAfter(scene, 1000), [turn]);
    }
    scene.eye = '5 0 0';
    expectNear(turnAfter(scene, 0), [90]);
    expectNear(turnAfter(scene, 1000), [70]);
  });

  it('swings within turn-range', async () => {
    const scene = await turning('auto-rotate turn-range="-30 30"');
    for (const turn of [-20, -20, 0, 20, 20, 0]) expectNear(turnAfter(scene, 1000), [turn]);
  });

  it('waits for Play with reduced motion', () =>
    withReducedMotion(async () => {
      const scene = await turning('auto-rotate');
      expectNear(turnAfter(scene, 1000), [0]);
      part(scene, 'pause').click();
      expectNear(turnAfter(scene, 1000), [-20]);
    }));
});

describe('after an orbit', () => {
  const change = (input, value) => {
    input.value = value;
    input.dispatchEvent(new Event('input', { bubbles: true }));
  };

  for (const [eye, input, value, lands] of [
    ['view', '<select name="view"><option>0 0 5<option>0 0 8</select>', '0 0 8', true],
    ['0 0 view', '<select name="view"><option>5<option>8</select>', '8', true],
    ['view', '<input name="view" value="0 0 5">', '0 0 8', true],
    ['view', '<gl-let name="view" value="0 0 5"></gl-let>', '0 0 8', true],
    ['0 0 view', '<gl-slider name="view" max="9" value="5"></gl-slider>', 8, false],
    ['E', '<input name="view" value="5"><gl-let name="E" value="0 0 view"></gl-let>', 8, false],
  ])
    it(`eye="${eye}" ${lands ? 'lands where it says' : 'keeps the orbit'} with ${input}`, async () => {
      const { firstChild } = insert(input);
      const scene = await still(CUBE, `controls eye="${eye}"`);
      await orbit(scene, 90);
      change(firstChild, value);
      expectNear(bearing(scene), [lands ? 0 : 90, 0, 8]);
    });

  it('an eye that moves with time keeps the orbit', async () => {
    const scene = await still(CUBE, 'controls eye="0, 0, 5 + t"');
    await orbit(scene, 90);
    scene.time = 3;
    expectNear(bearing(scene), [90, 0, 8]);
  });

  it("a view lands with its scene's eye, unless it has its own", async () => {
    const scene = await facing(CUBE, 'id="shown"');
    const views = [
      ...insert(
        ['', 'eye="0 0 3"']
          .map((own) => `<gl-view for="shown" width="160" height="120" controls ${own}></gl-view>`)
          .join(''),
      ).children,
    ];
    for (const view of views) await view.ready.then(() => orbit(view, 90));
    scene.eye = '0 0 8';
    expectNear(views.flatMap(bearing), [0, 0, 8, 90, 0, 3]);
  });
});

describe('an automatic camera', () => {
  for (const up of ['0 0 1', '0 0 -1', '0 -1 0', '-1 0 0'])
    for (const hand of ['left', 'right'])
      it(`looks from above with up="${up}", ${hand}-handed`, async () => {
        const { camera } = await still(CUBE, `up="${up}" handedness="${hand}"`);
        expect(camera.eye.reduce((sum, part, k) => sum + part * camera.up[k], 0)).to.be.above(0.5);
      });
});
