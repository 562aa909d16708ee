import { dot, unit } from '../core/maths.js';
import { grey, shown } from '../looks/maths.js';
import { expect, expectColor } from '../support/index.js';
import { underLamp, underRoom } from './brdf.js';
import { CASES } from './cases.js';
import {
  FRAMES,
  LAMP,
  LAMP_INTENSITY,
  LAMP_LIGHT,
  roomLight,
  showSwatches,
  swatchAt,
  swatchModel,
} from './swatches.js';

const showAll = async (materials, lighting) => showSwatches(await swatchModel(materials), lighting);

/** Runs a check on each patch, and names the one that fails. */
function eachSwatch(scene, cases, check) {
  Object.entries(cases).forEach(([name, material], row) =>
    FRAMES.forEach((frame, column) => {
      try {
        check(swatchAt(scene, row, column), material, frame);
      } catch (error) {
        throw new Error(`${name}, normal ${column}: ${error.message}`, { cause: error });
      }
    }),
  );
}

describe('glTF materials', () => {
  it("follow the specification's formulas under a lamp", async () => {
    const scene = await showAll(Object.values(CASES), LAMP_LIGHT);
    eachSwatch(scene, CASES, (pixel, material, frame) =>
      expectColor(pixel, shown(underLamp(material, LAMP, frame).map((part) => part * LAMP_INTENSITY)), 2),
    );
  });

  it('stay near the integral of those formulas under a room', async () => {
    const toWindow = unit([1, 1, 1]);
    const room = (way) => {
      const glow = Math.max(dot(way, toWindow), 0) ** 3;
      return [0.25 + 0.7 * glow, 0.3 + 0.1 * way[1] + 0.5 * glow, 0.4 - 0.15 * way[0]];
    };
    const scene = await showAll(Object.values(CASES), roomLight(room));
    Object.entries(CASES).forEach(([name, material], row) => {
      const errors = FRAMES.flatMap((frame, column) => {
        const pixel = swatchAt(scene, row, column);
        return shown(underRoom(material, room, frame)).map((part, k) => Math.abs(part - pixel[k]));
      });
      expect(errors.reduce((a, b) => a + b) / errors.length, `${name}, on average`).to.be.below(5);
    });
  });
});

describe('a white furnace', () => {
  const white = (metallicFactor, roughnessFactor, more) => ({ metallicFactor, roughnessFactor, ...more });

  it('gets all of its light back from any white surface', async () => {
    const cases = {
      mirror: white(1, 0),
      'rough metal': white(1, 1),
      'half metal': white(0.5, 0.7),
      plastic: white(0, 0.3),
      ior: white(0, 0.8, { ior: 3 }),
      specular: white(0, 0.5, { specularFactor: 0.5, specularColorFactor: [9, 9, 9] }),
    };
    const scene = await showAll(
      Object.values(cases),
      roomLight(() => [0.5, 0.5, 0.5]),
    );
    eachSwatch(scene, cases, (pixel) => expectColor(pixel, grey(0.5), 1.5));
  });

  it('does so from rough metal when it is made of lamps', async () => {
    // Seen head-on, a lamp stands for its whole ring of the sky. The rings are narrowest where the lobe is.
    const rings = 8;
    const lamp = (_, k) => {
      const share = (k + 0.5) / rings;
      const z = 1 - share * share;
      return `<gl-light position="${Math.sqrt(1 - z * z)} 0 ${z}" intensity="${(2 * share) / rings}"></gl-light>`;
    };
    const metals = [0.6, 0.8, 1].map((roughness) => white(1, roughness));
    const scene = await showAll(metals, {
      lights: Array.from({ length: rings }, lamp).join(''),
      environment: 'none',
    });
    metals.forEach((_, row) => expectColor(swatchAt(scene, row, 0), grey(0.5), 2));
  });
});
