/* global THREE, Plotly */
import { terrainVertices } from '../files.js';
import { glScene, modelViewer, plotly, three } from '../pages.js';

// What a reader on a phone waits for: from navigation to the finished picture, with nothing in the cache.

/** Lighthouse's slow 4G, in milliseconds and bytes a second. */
const network = { latency: 150, download: (1.6 * 2 ** 20) / 8, upload: (750 * 2 ** 10) / 8 };
const overSlowNetwork = (name, vertices, pages, files = []) => ({
  name: `slow 4G: ${name}`,
  figures: ['firstFrame', 'files', 'script'],
  frames: false,
  network,
  vertices: () => vertices,
  files: () => files,
  pages,
});

/** So many make a GLB of 90 KB. */
const TRIANGLES = 4900;
const MODEL = `/files/${TRIANGLES}.glb`;

function graph() {
  const steps = Array.from({ length: 65 }, (_, k) => (6 * k) / 64 - 3);
  const z = steps.map((y) => steps.map((x) => Math.sin(x) * Math.cos(y)));
  requestAnimationFrame(() =>
    Plotly.newPlot('plot', [{ type: 'surface', x: steps, y: steps, z }], {
      margin: { l: 0, r: 0, t: 0, b: 0 },
    }),
  );
}

export const slowNetwork = [
  overSlowNetwork('shapes', 36, {
    'gl-scene': () =>
      glScene({
        eye: [0, 0, 5],
        content: ['sphere', 'cube', 'torus']
          .map((shape, k) => `<gl-mesh shape="${shape}" position="${1.5 * k - 1.5} 0 0"></gl-mesh>`)
          .join(''),
      }),
    'three.js': () =>
      three({
        eye: [0, 0, 5],
        still: true,
        script: ({ scene, phong }) =>
          [
            new THREE.SphereGeometry(0.5),
            new THREE.BoxGeometry(),
            new THREE.TorusGeometry(0.375, 0.125).rotateX(Math.PI / 2),
          ].forEach((shape, k) => scene.add(new THREE.Mesh(shape, phong()).translateX(1.5 * k - 1.5))),
      }),
  }),
  overSlowNetwork(
    'a 90 KB GLB',
    terrainVertices(TRIANGLES),
    {
      'gl-scene': () => glScene({ eye: [0, 0, 3], content: `<gl-mesh src="${MODEL}"></gl-mesh>` }),
      'three.js': () =>
        three({
          eye: [0, 0, 3],
          still: true,
          imports: `import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';`,
          script: `async ({ scene }) => void scene.add((await new GLTFLoader().loadAsync('${MODEL}')).scene)`,
        }),
      'model-viewer': () =>
        modelViewer({
          body: `<model-viewer style="width:480px;height:360px" src="${MODEL}" camera-orbit="0deg 90deg auto" loading="eager"></model-viewer>`,
        }),
    },
    [`${TRIANGLES}.glb`],
  ),
  overSlowNetwork('a graph with axes', 64 * 64 * 6, {
    'gl-scene': () =>
      glScene({
        eye: [2, 1.5, 2],
        content: '<gl-axes x="-3 3" y="-3 3"><gl-mesh equation="z = sin(x)*cos(y)"></gl-mesh></gl-axes>',
      }),
    Plotly: () => plotly({ script: graph }),
  }),
];
