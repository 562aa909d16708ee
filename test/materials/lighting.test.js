import { dot, minus, unit } from '../core/maths.js';
import { grey, shown } from '../looks/maths.js';
import { expect, expectColor } from '../support/index.js';
import { underLamp, underRoom } from './brdf.js';
import { CASES, METAL } from './cases.js';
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

function room(way) {
  const glow = Math.max(dot(way, unit([1, 1, 1])), 0) ** 3;
  return [0.25 + 0.7 * glow, 0.3 + 0.1 * way[1] + 0.5 * glow, 0.4 - 0.15 * way[0]];
}

/** How far a row of patches lies from the integral over a room, on average. */
function levelsOff(scene, row, material, colorAt) {
  const errors = FRAMES.flatMap((frame, column) =>
    minus(shown(underRoom(material, colorAt, frame)), swatchAt(scene, row, column)),
  );
  return errors.reduce((sum, error) => sum + Math.abs(error), 0) / errors.length;
}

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
    const scene = await showAll(Object.values(CASES), roomLight(room));
    // A stretched lobe is drawn as a round one about a bent normal, as the specification proposes.
    Object.entries(CASES).forEach(([name, material], row) =>
      expect(levelsOff(scene, row, material, room), name).to.be.below(material.anisotropyStrength ? 11 : 5),
    );
  });

  it('do not smear a bright lamp of a room over polished metal', async () => {
    const lit = (way) => new Array(3).fill(dot(way, unit([1, 0, 1])) > 0.95 ? 20 : 0.03);
    const metals = [0.2, 0.3].map((roughnessFactor) => ({ roughnessFactor }));
    const scene = await showAll(metals, roomLight(lit));
    const [headOn] = FRAMES;
    metals.forEach((metal, row) =>
      expectColor(swatchAt(scene, row, 0), shown(underRoom(metal, lit, headOn)), 13),
    );
  });

  it('mirror a room about the bent normal of a groove, and about the normal of a smooth coat', async () => {
    const grooved = { ...METAL, baseColorFactor: [1, 1, 1], roughnessFactor: 0, anisotropyStrength: 1 };
    const coated = { baseColorFactor: [0, 0, 0], metallicFactor: 0, specularFactor: 0, clearcoatFactor: 1 };
    const scene = await showAll([grooved, coated], roomLight(room));
    const v = [0, 0, 1];
    const mirroredBy = (n) =>
      room(
        minus(
          n.map((part) => 2 * n[2] * part),
          v,
        ),
      );
    FRAMES.forEach(([, across, n], column) => {
      const bent = unit(
        minus(
          v,
          across.map((part) => part * across[2]),
        ),
      );
      expectColor(swatchAt(scene, 0, column), shown(mirroredBy(bent)), 3);
      const fresnel = 0.04 + 0.96 * (1 - n[2]) ** 5;
      expectColor(swatchAt(scene, 1, column), shown(mirroredBy(n).map((part) => part * fresnel)), 2);
    });
  });

  it('dim their emission under a coat, and not under sheen', async () => {
    const glowing = { emissiveFactor: [0.5, 0.5, 0.5] };
    const scene = await showAll(
      [
        { ...glowing, ...CASES.clearcoat },
        { ...glowing, ...CASES.sheen },
      ],
      { lights: '<gl-light intensity="0"></gl-light>', environment: 'none' },
    );
    FRAMES.forEach(([, , n], column) => {
      expectColor(swatchAt(scene, 0, column), grey(0.5 * (1 - 0.9 * (0.04 + 0.96 * (1 - n[2]) ** 5))));
      expectColor(swatchAt(scene, 1, column), grey(0.5));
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
      clearcoat: white(0, 0.6, { clearcoatFactor: 1 }),
      sheen: white(0, 0.9, { sheenColorFactor: [1, 1, 1], sheenRoughnessFactor: 0.5 }),
      anisotropy: white(1, 0.4, { anisotropyStrength: 1 }),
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
