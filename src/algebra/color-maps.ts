import { FLOOR } from '../values/machine.js';
import { apply, clamp, mix, multiply, select, subtract, add, type Term } from '../values/terms.js';

/** Every fifth entry of van der Walt and Smith's map (CC0). Between them it is straight to within one level. */
const VIRIDIS = `440154 46085c 471063 481769 481d6f 482475 472a7a 46307e 453781 433d84 414287 3f4889 3d4e8a 3a538b 38598c
  355e8d 33638d 31688e 2e6d8e 2c718e 2a768e 297b8e 27808e 25848e 23898e 218e8d 20928c 1f978b 1e9c89 1fa188 21a585 24aa83
  28ae80 2eb37c 35b779 3dbc74 46c06f 50c46a 5ac864 65cb5e 70cf57 7cd250 89d548 95d840 a2da37 b0dd2f bddf26 cae11f d8e219
  e5e419 f1e51d fde725`;

/** Moreland's diverging map, at every sixteenth. */
const COOLWARM = `3b4cc0 4d68d7 6282ea 779af7 8db0fe a3c2ff b8d0f9 ccd9ee dddddd ecd3c5 f5c4ad f7b194 f49a7b ec7f63 de604d
  cb3e38 b40426`;

/** Ten hues that stand out on white and on black, then the same darker, then lighter. */
const PALETTE = `3b76d6 e8810c 2f9e44 d6336c 8a5cd6 12a5b8 c9a400 a0623a e879c0 7d8794
  22447c 874b07 1b5b27 7c1e3f 50357c 0a606b 755f00 5d3922 87466f 494e56
  9dbbeb f4c086 97cfa2 eb99b6 c5aeeb 89d2dc e4d280 d0b19d f4bce0 bec3ca`;

/** The reds, the greens and the blues of a list of colours. */
const channelsOf = (colors: string): number[][] =>
  [0, 2, 4].map((at) => colors.split(/\s+/).map((hex) => parseInt(hex.slice(at, at + 2), 16) / 255));

function ramp(colors: string): (share: Term) => Term[] {
  const channels = channelsOf(colors);
  return (share) => {
    const place = multiply(clamp(share), channels[0].length - 1);
    const between = subtract(place, apply(FLOOR, place));
    return channels.map((stops) => mix(select(place, stops), select(add(place, 1), stops), between));
  };
}

/** Each gives red, green and blue for one number. */
export const COLOR_MAPS = new Map<string, (x: Term) => Term[]>([
  ['viridis', ramp(VIRIDIS)],
  ['coolwarm', ramp(COOLWARM)],
  ['palette', (index) => channelsOf(PALETTE).map((stops) => select(index, stops))],
]);
