// The view from the middle of a round pavilion on a lake, as an equirectangular SVG. Its units are degrees: x is the
// bearing, and y goes down from the horizon. Seen from there, a circle is a level line and a column a rectangle.
import { range } from './parts.js';

const { PI, abs, atan2, cos, sin } = Math;
const EYE_HEIGHT = 1.6;
const RADIUS = 4;
const ROOF = 4;
/** The degrees from one column to the next. */
const BAY = 45;

const short = (number) => +number.toFixed(1);
/** The y of what lies this far from the middle, and this high above the floor. */
const level = (away, height) => short((atan2(EYE_HEIGHT - height, away) * 180) / PI);
const box = (x, width, top, bottom, fill) =>
  `<rect x="${short(x)}" y="${top}" width="${width}" height="${short(bottom - top)}" fill="${fill}"/>`;
const band = (top, bottom, fill) => box(0, 360, top, bottom, fill);
const gradient = (id, isUpright, stops) =>
  `<linearGradient id="${id}"${isUpright ? ' x2="0" y2="1"' : ''}>${stops
    .map((color, i) => `<stop offset="${i / (stops.length - 1)}" stop-color="${color}"/>`)
    .join('')}</linearGradient>`;

/** Mountains. Whole numbers of waves make the two ends meet. */
function ridge(seed, height, fill) {
  const points = range(241).map((i) => {
    const bearing = (2 * PI * i) / 240;
    const peaks = [2, 5, 11, 23, 47].reduce(
      (sum, waves, k) => sum + (1 - abs(sin(waves * bearing + seed * (k + 1)))) / 1.9 ** k,
      0,
    );
    return `${i * 1.5} ${short(-height * peaks * (0.75 + 0.25 * cos(bearing + seed)))}`;
  });
  return `<path d="M0 0L${points.join(' ')}V0" fill="${fill}"/>`;
}

const eaves = level(RADIUS, ROOF);
const edge = level(RADIUS, 0);
const rail = level(RADIUS, 0.8);
const floorRings = [RADIUS, 3.4, 2.6, 1.9, 1.3, 0.8, 0.4].map((away) => level(away, 0));
const domeRings = [
  [3.8, 4.6],
  [3.2, 5.8],
  [2.3, 6.8],
  [1.2, 7.4],
].map((place) => level(...place));

const bay = [
  ...floorRings
    .slice(2)
    .flatMap((bottom, row) =>
      range(2).map((i) =>
        box(((2 * i + (row % 2)) * BAY) / 4, BAY / 4, floorRings[row + 1], bottom, '#a5604a'),
      ),
    ),
  ...domeRings
    .slice(1)
    .flatMap((top, row) =>
      range(2).map((i) =>
        box((i * BAY) / 2 + 2.5, BAY / 2 - 5, short(top + 1.2), domeRings[row] - 1.2, '#3f6796'),
      ),
    ),
  ...range(10).map((i) => box(i * 4.5 + 1.7, 1.1, rail, edge, 'url(#stone)')),
  box(0, BAY, short(rail - 1), rail + 0.5, '#eadcc6'),
  box(BAY / 2 - 2.5, 5, eaves, edge, 'url(#stone)'),
  box(BAY / 2 - 3.4, 6.8, eaves, eaves + 1.8, 'url(#stone)'),
  box(BAY / 2 - 3.4, 6.8, short(edge - 1.6), edge + 0.4, 'url(#stone)'),
];

export const pavilion = Buffer.from(
  [
    '<svg xmlns="http://www.w3.org/2000/svg" width="4096" height="2048" viewBox="0 -90 360 180">',
    gradient('sky', true, ['#4f86c6', '#8db4dc', '#e9d3c0', '#ffc98f']),
    gradient('lake', true, ['#f3c9a0', '#7fa6c4', '#3d6c96']),
    gradient('stone', false, ['#b7a48c', '#f6ecdb', '#e6d7c0', '#9c8a75']),
    '<radialGradient id="sun"><stop offset=".14" stop-color="#fffdf0"/><stop offset=".18" stop-color="#ffeab8" stop-opacity=".8"/>',
    '<stop offset="1" stop-color="#ffd9a0" stop-opacity="0"/></radialGradient>',
    band(eaves, 0, 'url(#sky)'),
    band(0, edge, 'url(#lake)'),
    '<circle cx="189" cy="-13" r="13" fill="url(#sun)"/>',
    `<g id="land">${ridge(1, 10, '#9d9fbd')}${ridge(2.3, 6.5, '#6c7fa3')}${ridge(4.1, 3.2, '#3c5b6e')}</g>`,
    '<use href="#land" transform="scale(1 -1)" opacity=".45"/>',
    band(-90, eaves, '#d9c9b0'),
    band(domeRings[0], domeRings[0] + 1.5, '#b29d80'),
    band(-90, domeRings.at(-1) - 1, '#4f86c6'),
    band(edge, 90, '#e8dac3'),
    band(floorRings.at(-1), 90, '#3f6796'),
    `<g id="bay">${bay.join('')}</g>`,
    ...range(360 / BAY - 1).map((i) => `<use href="#bay" x="${(i + 1) * BAY}"/>`),
    '</svg>',
  ].join(''),
);
