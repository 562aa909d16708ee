// The `iwer` emulator as a headset whose frames are stepped by hand, and the maths of what its eyes should see.
import { metaQuest3, P_DEVICE, P_INPUT_SOURCE, XRDevice, XRRay } from 'iwer/build/iwer.module.js';
import { expect, mount, readPixels } from '../support/index.js';

/** Each eye's picture is a square of this side, and of a right angle. */
export const SIDE = 240;
export const HEAD = [0, 1.6, 0];
/** Where VR puts the content's middle. */
export const MIDDLE = [0, 1.25, -0.9];
const EYE_GAP = 0.063;

/** Level surfaces, as heights and tests of where they are. The first that a ray meets counts. */
class Room {
  environmentCanvas = document.createElement('canvas');
  surfaces = [];

  render() {}

  computeHitTestResults(ray) {
    return this.surfaces.flatMap(({ y, covers = () => true, isWall }) => {
      const far = (ray[13] - y) / ray[9];
      const [x, z] = [ray[12] - ray[8] * far, ray[14] - ray[10] * far];
      const axes = isWall ? [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0] : [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];
      return far > 0 && far < 100 && covers(x, z) ? [Float32Array.of(...axes, x, y, z, 1)] : [];
    });
  }
}

/** Resolves once an element's attributes pass a test. */
const until = (element, test) =>
  new Promise((resolve) => {
    new MutationObserver(() => test() && resolve()).observe(element, { attributes: true });
    if (test()) resolve();
  });

export const buttonOf = (scene, name) => scene.shadowRoot.querySelector(`[part~=${name}]`);

export async function offered(scene, name) {
  const button = buttonOf(scene, name);
  await until(button, () => !button.hidden);
  return button;
}

export const nextProblem = () =>
  new Promise((resolve) => addEventListener('gl-problem', ({ detail }) => resolve(detail), { once: true }));

export class Headset {
  /** How far the head looks down, in radians. */
  nod = 0;
  #nextFrame;
  #restore = [];

  constructor(config) {
    const { userAgent } = navigator;
    const device = (this.device = new XRDevice(
      { ...metaQuest3, userAgent, ...config },
      { stereoEnabled: true },
    ));
    device.installRuntime({ forceInstall: true });
    device.installSEM(Room);
    for (const hand of Object.values(device.controllers)) hand.connected = false;
    const { requestAnimationFrame } = window;
    this.replace(window, 'XRRay', XRRay);
    this.replace(window, 'innerWidth', 2 * SIDE);
    this.replace(window, 'innerHeight', SIDE);
    this.replace(window, 'requestAnimationFrame', (callback) =>
      callback.name === 'onDeviceFrame' ? void (this.#nextFrame = callback) : requestAnimationFrame(callback),
    );
  }

  /** Until it is put away. */
  replace(object, name, value) {
    const old = Object.getOwnPropertyDescriptor(object, name);
    Object.defineProperty(object, name, { value, configurable: true, writable: true });
    this.#restore.unshift(() => (old ? Object.defineProperty(object, name, old) : delete object[name]));
  }

  /** Mounts a scene, presses one of its buttons, and shows the first frame. */
  async enter(mode, inside, attributes = '', around = '') {
    const html = `<gl-scene width="160" height="120" buttons="ar vr" ${attributes}>${inside}</gl-scene>`;
    this.scene = await mount(`<div style="${around}">${html}</div>`);
    await this.press(mode);
    return this.scene;
  }

  async press(mode) {
    const { prototype } = window.XRSession;
    const { updateRenderState } = prototype;
    this.button = await offered(this.scene, mode);
    await new Promise((resolve) => {
      prototype.updateRenderState = function (state) {
        prototype.updateRenderState = updateRenderState;
        resolve(this.updateRenderState(state));
      };
      this.button.click();
    });
    await this.step();
  }

  /** Runs a frame, and keeps what it showed in `picture`. */
  async step() {
    // The emulator tests for hits before it takes a frame's poses.
    this.device[P_DEVICE].updateViews();
    for (const hand of Object.values(this.device.controllers)) hand.updateTargetRaySpace();
    this.#nextFrame();
    if (this.device.appCanvas) this.picture = readPixels(this.device.appCanvas);
    await new Promise((resolve) => setTimeout(resolve));
  }

  async leave() {
    await this.device.activeSession?.end();
    if (this.button) await until(this.button, () => !this.button.hasAttribute('aria-pressed'));
  }

  async putAway() {
    await this.leave();
    for (const restore of this.#restore) restore();
    this.device.uninstallRuntime();
  }

  lookDown(angle) {
    this.device.quaternion.set(-Math.sin(angle / 2), 0, 0, Math.cos(angle / 2));
    this.nod = angle;
  }

  /** Holds a controller at one point of the room, aimed at another. As a finger it is a touch on a phone's screen. */
  aim(side, from, at, { asFinger } = {}) {
    const hand = this.device.controllers[side];
    const [x, y, z] = at.map((part, k) => part - from[k]);
    const [yaw, pitch] = [Math.atan2(-x, -z) / 2, Math.atan2(y, Math.hypot(x, z)) / 2];
    const { sin, cos } = Math;
    if (asFinger) hand.inputSource[P_INPUT_SOURCE].targetRayMode = 'screen';
    hand.connected = true;
    hand.position.set(...from);
    hand.quaternion.set(
      cos(yaw) * sin(pitch),
      sin(yaw) * cos(pitch),
      -sin(yaw) * sin(pitch),
      cos(yaw) * cos(pitch),
    );
    return hand;
  }

  async pull(value, ...sides) {
    for (const side of sides) this.device.controllers[side].updateButtonValue('trigger', value);
    await this.step();
  }

  /** Takes the controllers, and so their rays, out of the picture. */
  async dropHands() {
    for (const hand of Object.values(this.device.controllers)) hand.connected = false;
    await this.step();
  }

  /** Where a point of the room is in the picture, for the left eye (0) or the right one (1). */
  project(point, eye) {
    const { position } = this.device;
    const [x, y, z] = [
      point[0] - position.x - (eye - 0.5) * EYE_GAP,
      point[1] - position.y,
      point[2] - position.z,
    ];
    const [sin, cos] = [Math.sin(this.nod), Math.cos(this.nod)];
    const depth = -(y * sin + z * cos);
    return [(eye + 0.5 + x / depth / 2) * SIDE, (0.5 - (y * cos - z * sin) / depth / 2) * SIDE];
  }

  /** Left, top, right and bottom of the pixels of one eye that pass a test, or are near a colour. */
  boundsOf(color, eye) {
    const { data, width } = this.picture;
    const passes = Array.isArray(color)
      ? (pixel) => pixel[3] > 127 && color.every((level, k) => Math.abs(pixel[k] - level) < 100)
      : color;
    const bounds = [Infinity, Infinity, -Infinity, -Infinity];
    for (let y = 0; y < SIDE; y++)
      for (let x = eye * SIDE; x < (eye + 1) * SIDE; x++)
        if (passes(data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))))
          [x, y, x + 1, y + 1].forEach((end, k) => (bounds[k] = Math[k < 2 ? 'min' : 'max'](bounds[k], end)));
    return bounds;
  }

  /** Asserts that in each eye a colour spans just what an upright box in the room would. */
  expectBox(color, middle, size, turn = 0) {
    const [wide, high, deep] = Array.isArray(size) ? size : [size, size, size];
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
      const [x, y, z] = [wide, high, deep].map((side, k) => (((bits >> k) & 1) - 0.5) * side);
      const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
      return [middle[0] + x * cos + z * sin, middle[1] + y, middle[2] + z * cos - x * sin];
    });
    for (const eye of [0, 1]) {
      const places = corners.map((corner) => this.project(corner, eye));
      const found = this.boundsOf(color, eye);
      ['min', 'min', 'max', 'max'].forEach((end, k) =>
        expect(found[k], `side ${k} in eye ${eye}`).to.be.closeTo(
          Math[end](...places.map((at) => at[k % 2])),
          1.5,
        ),
      );
    }
  }
}

export const RED = [255, 0, 0];
export const LIME = [0, 255, 0];

export const cube = (color, more = '') => `<gl-mesh shading="unlit" color="${color}" ${more}></gl-mesh>`;
