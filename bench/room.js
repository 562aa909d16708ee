import { hdrFile } from '../test/looks/hdr.js';

/** A dark floor, pale walls, a window and a ceiling lamp. */
export function room([x, y, z]) {
  if (x < -0.6 && y > 0.05 && y < 0.55 && z > 0.2) return [7, 8, 10];
  if (y > 0.9 && x > 0) return [12, 10, 7];
  return y < -0.2 ? [0.16, 0.11, 0.08] : [0.4 + 0.15 * x, 0.4, 0.4 - 0.1 * z];
}

/** The middle of a panorama lies at -z for gl-scene, and a quarter turn on for model-viewer. */
export const roomFile = (light, quarters) =>
  hdrFile(1024, 512, (column, row) => {
    const turn = ((column + 0.5) / 1024 - 0.5 + quarters / 4) * 2 * Math.PI;
    const tilt = ((row + 0.5) / 512) * Math.PI;
    return light([Math.sin(tilt) * Math.sin(turn), Math.cos(tilt), -Math.sin(tilt) * Math.cos(turn)]);
  });
