import { explainEmpty } from './empty-picture.js';
import type { Entry } from './entry.js';
import { figure } from './phrases.js';

const CAMERA_RULES = {
  fov: 'Its fov must lie between 0 and 180 degrees. Try fov="45".',
  frustum: 'Its frustum has no width or no height. Give left right bottom top, such as frustum="-1 1 -1 1".',
  aim: 'The camera has no way to look: its eye is on its target, or its direction is 0 0 0. Move the eye away, such as eye="0 0 5".',
  depth:
    'Its near and far planes leave nothing between them. A perspective camera needs 0 < near < far, such as near="0.1" far="100". Leave both out to have them fitted.',
  'view-matrix':
    'Its view-matrix has no inverse, so it is no camera. Check the 16 numbers, which go column by column.',
};

const RANGE_RULES = {
  distanceRange: 'Give the least distance and then a greater one, above 0, such as distance-range="2 10".',
  tiltRange: 'Give the lowest angle and then the highest, such as tilt-range="0 80".',
  turnRange:
    'Give the lesser angle first, such as turn-range="-45 45". A range round the back goes on past 180, as in turn-range="135 225".',
};

/** For each total of a scene: what it counts, and how to lower it. */
const TOTALS: Record<string, string[] | undefined> = {
  instances: [
    'copies in a scene',
    'Lower a count. Each part of a model counts as a copy, and an arrow as two.',
  ],
  multiplied: [
    'copies of one tag',
    'Its count is multiplied by those of the groups around it. Lower one of them.',
  ],
  nested: [
    'nested, named or switched copies in a scene',
    'Lower a count. Each tag counts once for each copy of the groups around it, whether it is visible or not.',
  ],
  caps: [
    'caps in a scene',
    'Each copy that a cut passes through takes one, so this mesh is left open. Lower its count.',
  ],
  'cut copies': [
    'copies of a group with cuts of their own',
    'Lower its count, or put the cut on a group around it, so that one plane serves all copies.',
  ],
  reused: ['tags that src repeats in a scene', 'Use count on one group in place of many groups with src.'],
  members: [
    'copies that differ in their shape',
    'Lower the count, or give all one shape and move them with their transforms.',
  ],
  characters: ['characters in a text', 'Split it between meshes, or use <gl-label> for long text.'],
  ems: ['square ems in a text', 'Split it between meshes, or use <gl-label> for long text.'],
  points: ['points in a scene', 'Lower a count, or use fewer points.'],
  lines: ['line segments in a scene', 'Lower a count or segments.'],
  triangles: ['triangles in a scene', 'Lower a count or segments, or use a simpler shape.'],
  vertices: [
    "vertices in a scene's shapes, surfaces and curves",
    'Lower segments, or give meshes equal ones, which then share their vertices.',
  ],
  steps: [
    'formula steps in a scene',
    'A formula runs once for each copy, or each point of a surface. Shorten it, or lower count or segments.',
  ],
};

export const scene = {
  internal: {
    level: 'error',
    summary: 'A bug in gl-scene.',
    explain: (error: string) =>
      `Something failed inside gl-scene (${error}). This is a bug: please report it with your markup.`,
  },
  limit: {
    level: 'error',
    summary: 'The markup asks for more than a stated limit.',
    explain(most: number, what: string) {
      const [name, fix] = TOTALS[what] ?? [what, `Use ${figure(most)} or fewer.`];
      return `This is past the limit of ${figure(most)} ${name}, so the excess is not drawn. ${fix}`;
    },
  },
  'not-finite-now': {
    level: 'error',
    summary: 'A formula has no finite result at this time, or for some copy.',
    explain: () =>
      'The formula gives no finite number at this time, or for some copy. Look for a division by zero, or sqrt or log of a negative number, and guard it, as in 1/max(t, 0.01).',
  },
  'no-copies': {
    level: 'error',
    summary: '`i`, `n` or an index is used where all copies share one value.',
    explain: () =>
      'The names i and n, and those of index, work only in the transforms, colours, sizes, plots and visible of a tag that has count, or is in a group that has. Add a count, use a number here, or write one tag for each value.',
  },
  'no-surface': {
    level: 'error',
    summary: '`u`, `v`, `x`, `y` or `z` is used outside a surface, curve or equation.',
    explain: () =>
      'The names u and v work only in surface, curve and their color. For an input with that name, write $u or $v. A color sees x, y and z only on a surface, curve or equation.',
  },
  'bad-camera': {
    level: 'error',
    summary: 'The camera attributes describe no camera.',
    explain: (rule: keyof typeof CAMERA_RULES) => CAMERA_RULES[rule],
  },
  'empty-camera-range': {
    level: 'error',
    summary: '`distance-range`, `tilt-range` or `turn-range` leaves the reader nowhere to go.',
    explain: (name: keyof typeof RANGE_RULES) => RANGE_RULES[name],
  },
  'bad-blend': {
    level: 'error',
    summary: '`blend` is neither one mode nor two factors.',
    explain: () =>
      'Give one of normal, add and multiply, or two GL factors, such as blend="src-alpha one-minus-src-alpha".',
  },
  'nothing-in-view': {
    level: 'warning',
    summary: 'The picture shows none of the meshes. The message says why.',
    explain: explainEmpty,
  },
  'light-on-target': {
    level: 'error',
    summary: 'A light stands on its target, so it has no direction.',
    explain: () =>
      'It shines from position toward target, and they are the same point. Move one, such as position="1 2 3".',
  },
  'vertex-count': {
    level: 'error',
    summary: '`vertices` does not divide into x y z.',
    explain: (length: number) =>
      `Each vertex takes three numbers (x y z), and ${figure(length)} does not divide by three. Look for a missing number; in 2D, give z as 0.`,
  },
  'left-over': {
    level: 'error',
    summary: 'The vertices or indices do not make whole primitives.',
    explain: (used: number, mode: string, least: number, indexed: boolean) =>
      `Each piece of mode="${mode}" takes ${least} ${indexed ? 'indices' : 'vertices'}, and there are ${figure(used)}, so some are not drawn. Add the missing ones, or change mode.`,
  },
  'list-length': {
    level: 'error',
    summary: '`normals`, `uvs` or `colors` does not match the number of vertices.',
    explain: (length: number, sizes: number[], vertices: number) =>
      `It has ${figure(length)} numbers, but ${figure(vertices)} vertices need ${sizes.map((size) => figure(size * vertices)).join(' or ')}. Give ${sizes.join(' or ')} numbers for each vertex.`,
  },
  'vertex-color-range': {
    level: 'error',
    summary: 'A vertex colour lies outside 0 to 1.',
    explain: (part: number) =>
      `Colours here run from 0 to 1, and one is ${+part.toPrecision(6)}. Divide values from 0 to 255 by 255.`,
  },
  'bad-index': {
    level: 'error',
    summary: 'An index names no vertex.',
    explain: (index: number, place: number, vertices: number) =>
      `Entry ${figure(place + 1)} is ${index}, but the ${figure(vertices)} vertices are numbered from 0 to ${vertices - 1}. ${
        index === vertices
          ? 'If you counted from 1, take 1 from each index.'
          : 'Use a whole number in that range.'
      }`,
  },
} satisfies Record<string, Entry>;
