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

export const stillCubes = (n) => cubes(n, () => '');

export const wall = (n) =>
  `<gl-mesh shape="plane" position="0 0 -1.5" scale="${Math.sqrt(n) * 2}"></gl-mesh>`;

export const skinned = (n) =>
  repeat(
    n,
    (k) => `<gl-mesh src="/files/skinned.glb" animation="bend" position="${cell(k, n).join(' ')}"></gl-mesh>`,
  );

/** `ours` gives the content, or the options of `glScene`. `theirs` is the three.js script, if it has the feature. */
export function beside(
  name,
  sizes,
  ours,
  theirs,
  { imports, data = '', still, rendersItself, eye = eyeFor, vertices = () => 36, ...rest } = {},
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
          three(
            { eye: eye(n), imports, still, rendersItself, data: `${PARTS_SOURCE}\n${data}`, script: theirs },
            n,
          ),
      }),
    },
  };
}

const WAYS = {
  'gl-scene': (tag, name, value) =>
    value === false ? tag.removeAttribute(name) : tag.setAttribute(name, value.join?.(' ') ?? value),
  'gl-scene, properties': (tag, name, value) => (tag[name] = value),
};

/**
 * Sets `name` on the tags that `selector` finds in `markup`. `values(size)` runs in each page, and gives a function of
 * the time and a tag's index; where that gives nothing, the tag is left as it is. `theirs` is the three.js script,
 * which gets the same function as `valueAt`.
 */
export function bothWays(
  title,
  sizes,
  { markup = stillCubes, selector = 'gl-mesh', name, values },
  theirs,
  options,
) {
  const [attributes, properties] = Object.values(WAYS).map((set) => {
    const script = `(size) => {
      const [tags, valueAt, set] = [[...document.querySelectorAll('${selector}')], (${values})(size), ${set}];
      return (t) => tags.forEach((tag, k) => { const value = valueAt(t, k); if (value !== undefined) set(tag, '${name}', value); });
    }`;
    const ours = (n) => ({ ...(markup(n).trim ? { content: markup(n) } : markup(n)), script });
    const peer = theirs && `(stage) => (${theirs})(stage, (${values})(stage.size))`;
    return beside(title, sizes, ours, peer, options);
  });
  const { 'gl-scene': ours, ...peers } = attributes.pages;
  return {
    ...attributes,
    figures: ['frame', 'cpu', 'fps'],
    pages: { 'gl-scene': ours, 'gl-scene, properties': properties.pages['gl-scene'], ...peers },
  };
}
