import { cell, colorOf, eyeFor } from '../layout.js';
import { glScene, repeat, three } from '../pages.js';
import { PARTS_SOURCE } from './three-parts.js';

// What the cases that set gl-scene beside three.js share.

export const TURN = 'rotation="0 30*t 0"';
export const cubes = (n, more = () => TURN, inside = () => '') =>
  repeat(
    n,
    (k) =>
      `<gl-mesh ${more(k)} position="${cell(k, n).join(' ')}" color="${colorOf(k)}">${inside(k)}</gl-mesh>`,
  );

export const wall = (n) =>
  `<gl-mesh shape="plane" position="0 0 -1.5" scale="${Math.sqrt(n) * 2}"></gl-mesh>`;

export const skinned = (n) =>
  repeat(
    n,
    (k) => `<gl-mesh src="/files/skinned.glb" animation="bend" position="${cell(k, n).join(' ')}"></gl-mesh>`,
  );

/** `ours` gives the content, or the options of `glScene`. `theirs` is the three.js script. */
export function beside(
  name,
  sizes,
  ours,
  theirs,
  { imports, rendersItself, eye = eyeFor, vertices = () => 36, ...rest } = {},
) {
  const options = (n) => (typeof ours(n) === 'string' ? { content: ours(n) } : ours(n));
  return {
    name,
    sizes,
    vertices,
    figures: ['frame', 'cpu', 'fps', 'firstFrame'],
    ...rest,
    pages: {
      'gl-scene': (n) => glScene({ eye: eye(n), ...options(n) }, n),
      ...(theirs && {
        'three.js': (n) =>
          three({ eye: eye(n), imports, rendersItself, data: PARTS_SOURCE, script: theirs }, n),
      }),
    },
  };
}
