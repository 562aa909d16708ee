/* global GLTFExporter, STLExporter, THREE */
import { cell, colorOf } from '../layout.js';
import { beside, cubes } from './beside.js';
import { addon } from './three-parts.js';

// The time from asking for a file to having it. Ours includes fetching the writer, which three.js has in its bundle.

const balls = (n) => cubes(n, () => 'shape="sphere" segments="32 16"');
const graph = (n) =>
  `<gl-axes x="-3 3" y="-3 3"><gl-mesh equation="z = sin(x*y)" segments="${n}"></gl-mesh></gl-axes>`;

function addBalls({ scene, phong, size }) {
  const ball = new THREE.SphereGeometry(0.5, 32, 16);
  for (let k = 0; k < size; k++) {
    const mesh = new THREE.Mesh(ball, phong({ color: colorOf(k) }));
    scene.add(mesh);
    mesh.position.set(...cell(k, size));
  }
}

/** `theirs` gets three.js's stage, with the balls on it, and gives the file. */
const saved = (name, sizes, content, blobOptions, theirs, options) =>
  beside(
    `save ${name}`,
    sizes,
    (n) =>
      `${content(n)}<script>save = () => document.querySelector('gl-scene').toBlob(${JSON.stringify(blobOptions)})</script>`,
    theirs && `(stage) => { addBalls(stage); window.save = () => (${theirs})(stage); }`,
    { figures: ['saving', 'file'], frames: false, saves: true, still: true, data: addBalls, ...options },
  );

export const saving = [
  saved('a PNG of 1920 × 1440', [30, 300], balls, { width: 1920 }, ({ scene, camera, renderer }) => {
    renderer.setSize(1920, 1440, false);
    renderer.render(scene, camera);
    return new Promise((resolve) => renderer.domElement.toBlob(resolve));
  }),
  saved('an SVG of a graph', [64, 200], graph, { type: 'image/svg+xml' }, undefined, {
    eye: () => [2, 1.5, 2],
  }),
  saved(
    'a GLB',
    [30, 300],
    balls,
    { type: 'model/gltf-binary' },
    async ({ scene }) => new Blob([await new GLTFExporter().parseAsync(scene, { binary: true })]),
    { imports: addon('GLTFExporter', 'exporters') },
  ),
  saved(
    'an STL',
    [30, 300],
    balls,
    { type: 'model/stl' },
    ({ scene }) => new Blob([new STLExporter().parse(scene, { binary: true })]),
    { imports: addon('STLExporter', 'exporters') },
  ),
];
