/* global THREE */
import { terrainVertices } from '../files.js';
import { colorOf } from '../layout.js';
import { beside, bothWays, cubes, TURN } from './beside.js';
import { addCubes } from './three-parts.js';

// Cuts, edges and solid text.

const NEAR = { eye: () => [1.2, 0.8, 1.5] };
/** A ring of about so many triangles. */
const ring = (n, more) =>
  `<gl-mesh shape="torus" segments="${Math.round(Math.sqrt(n))} ${Math.round(Math.sqrt(n) / 2)}" ${more}></gl-mesh>`;
const letters = (n) => 'Solid type'.repeat(n / 10).replace(/.{20}(?=.)/g, '$&\n');
const FOR_LETTERS = { eye: (n) => [1, 1, Math.min(n, 20) * 0.6] };

export const drawings = [
  beside(
    'a cut on a slider, with caps and edges',
    [10_000, 100_000],
    (n) => ({
      content: `${ring(n, 'cut="x > a" show="edges"')}<input name="a" type="range" min="-1" max="1" step="any">`,
      script: () => {
        const input = document.querySelector('input');
        return (t) =>
          Object.assign(input, { value: Math.sin(t) * 0.4 }).dispatchEvent(
            new Event('input', { bubbles: true }),
          );
      },
    }),
    undefined,
    NEAR,
  ),
  bothWays('set the cut of many meshes', [50, 500], {
    selector: 'gl-scene',
    name: 'cut',
    values: () => (t) => `z > ${Math.sin(t) * 0.4}`,
  }),
  // Its lines are one pixel wide, and it has no outlines.
  beside(
    'edges of turning meshes',
    [100, 1000],
    (n) => cubes(n, () => `${TURN} show="edges"`),
    (stage) => {
      const material = (k) => stage.phong({ color: colorOf(k), polygonOffset: true, polygonOffsetFactor: 1 });
      const { meshes, turn } = addCubes(stage, { material });
      const lines = new THREE.LineSegments(
        new THREE.EdgesGeometry(meshes[0].geometry),
        new THREE.LineBasicMaterial({ color: 0x222222 }),
      );
      for (const mesh of meshes) mesh.add(lines.clone());
      return turn;
    },
  ),
  beside(
    'edges and dimensions of a turning model',
    [20_000, 200_000],
    (n) => `<gl-mesh src="/files/${n}.stl" rotation="-60 0 30*t" show="edges dimensions"></gl-mesh>`,
    undefined,
    { eye: () => [0, 0, 4], files: (n) => [`${n}.stl`], vertices: terrainVertices },
  ),
  beside(
    'text whose depth moves',
    [10, 100],
    (n) => `<gl-mesh text="${letters(n)}" depth="0.5 + sin(t)/3"></gl-mesh>`,
    undefined,
    FOR_LETTERS,
  ),
  bothWays(
    'set a text',
    [10, 100],
    {
      markup: () => '<gl-mesh text="0"></gl-mesh>',
      name: 'text',
      values: `(size) => (t) => Math.round(t * 1000) + (${letters})(size).slice(4)`,
    },
    undefined,
    FOR_LETTERS,
  ),
];
