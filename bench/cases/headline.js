/* global THREE, OBJLoader, PLYLoader, STLLoader, GLTFLoader, FILE */
import { Color } from 'three';
import { terrainVertices } from '../files.js';
import { cell, cellFormula, colorOf, eyeFor } from '../layout.js';
import { aFrame, bareWebGl, glScene, modelViewer, repeat, three, x3dom } from '../pages.js';

const place = (k, n) => `position="${cell(k, n).join(' ')}"`;
const box = (attributes, color) => `<a-box ${attributes} material="shader:phong;color:${color}"></a-box>`;
/** X3DOM takes colours as linear, which is also how three.js keeps them. */
const x3dBox = (at, color) =>
  `<transform translation="${at.join(' ')}"><shape><appearance><material diffuseColor="${new Color(color).toArray().join(' ')}" ambientIntensity="1"></material></appearance><box size="1 1 1"></box></shape></transform>`;

const oneCube = {
  vertices: () => 36,
  pages: {
    'gl-scene': () => glScene({ eye: [0, 0, 3], content: '<gl-mesh></gl-mesh>' }),
    'three.js': () =>
      three({
        eye: [0, 0, 3],
        still: true,
        script: ({ scene, phong }) => void scene.add(new THREE.Mesh(new THREE.BoxGeometry(), phong())),
      }),
    X3DOM: () => x3dom({ eye: [0, 0, 3], content: x3dBox([0, 0, 0], '#8fa8c8') }),
    'A-Frame': () => aFrame({ eye: [0, 0, 3], content: box('', '#8fa8c8') }),
  },
};

function instanced({ scene, phong, size }) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), phong({ color: 0xffffff }), size);
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  const places = Array.from({ length: size }, (_, k) => new THREE.Vector3(...cell(k, size)));
  const many = size > 20_000;
  places.forEach((_, k) => mesh.setColorAt(k, new THREE.Color(many ? '#8fa8c8' : colorOf(k))));
  const dummy = new THREE.Object3D();
  scene.add(mesh);
  return (t) => {
    for (let k = 0; k < size; k++) {
      dummy.position.copy(places[k]);
      dummy.rotation.y = ((30 * t + (many ? k : 0)) * Math.PI) / 180;
      dummy.updateMatrix();
      mesh.setMatrixAt(k, dummy.matrix);
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
}

function moveAll(size) {
  const tags = [...document.querySelectorAll('gl-mesh, a-box')];
  const places = tags.map((_, k) => cell(k, size));
  return (t) =>
    tags.forEach((tag, k) =>
      tag.setAttribute('position', `${places[k][0]} ${(places[k][1] + Math.sin(t + k)).toFixed(3)} 0`),
    );
}

const SMALL = 'display:inline-block;vertical-align:top;width:120px;height:120px';

const LOADERS = { obj: 'OBJLoader', ply: 'PLYLoader', stl: 'STLLoader', glb: 'GLTFLoader' };
const LOAD = {
  obj: async ({ scene, phong }) => {
    const [mesh] = (await new OBJLoader().loadAsync(FILE)).children;
    scene.add(Object.assign(mesh, { material: phong() }));
  },
  ply: async ({ scene, phong }) =>
    void scene.add(new THREE.Mesh(await new PLYLoader().loadAsync(FILE), phong({ flatShading: true }))),
  stl: async ({ scene, phong }) =>
    void scene.add(new THREE.Mesh(await new STLLoader().loadAsync(FILE), phong({ flatShading: true }))),
  glb: async ({ scene }) => void scene.add((await new GLTFLoader().loadAsync(FILE)).scene),
};

export const headline = [
  {
    name: 'one cube',
    figures: ['firstFrame', 'script'],
    frames: false,
    runs: 21,
    ...oneCube,
    pages: { ...oneCube.pages, 'bare WebGL': bareWebGl },
  },
  { name: 'nothing changing', figures: ['draws', 'requests'], ...oneCube, runs: 1 },
  {
    name: 'turning tags',
    sizes: [5000],
    figures: ['frame', 'cpu', 'fps', 'firstFrame', 'heap', 'draws'],
    vertices: (n) => n * 36,
    pages: {
      'gl-scene': (n) =>
        glScene({
          eye: eyeFor(n),
          content: repeat(
            n,
            (k) => `<gl-mesh ${place(k, n)} rotation="0 30*t 0" color="${colorOf(k)}"></gl-mesh>`,
          ),
        }),
      'three.js': (n) =>
        three(
          {
            eye: eyeFor(n),
            script: ({ scene, phong, size }) => {
              const geometry = new THREE.BoxGeometry();
              const meshes = Array.from(
                { length: size },
                (_, k) => new THREE.Mesh(geometry, phong({ color: colorOf(k) })),
              );
              meshes.forEach((mesh, k) => scene.add(mesh) && mesh.position.set(...cell(k, size)));
              return (t) => meshes.forEach((mesh) => (mesh.rotation.y = (t * Math.PI) / 6));
            },
          },
          n,
        ),
      'three.js, instanced': (n) => three({ eye: eyeFor(n), script: instanced }, n),
      'A-Frame': (n) =>
        aFrame({ eye: eyeFor(n), content: repeat(n, (k) => box(`${place(k, n)} turn`, colorOf(k))) }),
      X3DOM: (n) =>
        x3dom(
          {
            eye: eyeFor(n),
            content: repeat(n, (k) => x3dBox(cell(k, n), colorOf(k))),
            script: () => {
              const tags = document.querySelectorAll('transform');
              return (t) => tags.forEach((tag) => tag.setAttribute('rotation', `0 1 0 ${(t * Math.PI) / 6}`));
            },
          },
          n,
        ),
    },
  },
  {
    name: 'setAttribute on every tag',
    sizes: [5000],
    figures: ['frame', 'cpu'],
    vertices: (n) => n * 36,
    pages: {
      'gl-scene': (n) =>
        glScene(
          {
            eye: eyeFor(n),
            content: repeat(n, (k) => `<gl-mesh color="${colorOf(k)}"></gl-mesh>`),
            script: moveAll,
          },
          n,
        ),
      'A-Frame': (n) =>
        aFrame({ eye: eyeFor(n), content: repeat(n, (k) => box('', colorOf(k))), script: moveAll }, n),
    },
  },
  {
    name: 'copies with their own phase',
    sizes: [100_000],
    figures: ['frame', 'cpu', 'fps'],
    vertices: (n) => n * 36,
    pages: {
      'gl-scene': (n) =>
        glScene({
          eye: eyeFor(n),
          content: `<gl-mesh count="${n}" position="${cellFormula(n)}" rotation="0 30*t+i 0"></gl-mesh>`,
        }),
      'three.js, instanced': (n) => three({ eye: eyeFor(n), script: instanced }, n),
    },
  },
  {
    name: 'turning scenes',
    sizes: [40],
    figures: ['frame', 'cpu', 'fps'],
    vertices: (n) => n * 36,
    pages: {
      'gl-scene': (n) =>
        glScene({
          eye: [],
          body: repeat(
            n,
            () =>
              `<gl-scene style="${SMALL}" eye="0 0.9 3.3" fov="30"><gl-mesh rotation="0 30*t 0"></gl-mesh></gl-scene>`,
          ),
        }),
      'model-viewer': (n) =>
        modelViewer({
          body: repeat(
            n,
            () =>
              `<model-viewer style="${SMALL}" src="/files/cube.glb" exposure="0.55" loading="eager" auto-rotate auto-rotate-delay="0" rotation-per-second="30deg" interaction-prompt="none"></model-viewer>`,
          ),
        }),
    },
  },
  ...Object.entries(LOADERS).map(([format, loader]) => ({
    name: `load ${format.toUpperCase()}`,
    sizes: [100_000, 1_000_000],
    figures: ['firstFrame', 'longestTask', 'memory'],
    frames: false,
    vertices: terrainVertices,
    files: (n) => [`${n}.${format}`],
    pages: {
      'gl-scene': (n) =>
        glScene({ eye: [0, 0, 3], content: `<gl-mesh src="/files/${n}.${format}"></gl-mesh>` }),
      'three.js': (n) =>
        three({
          eye: [0, 0, 3],
          still: true,
          imports: `import { ${loader} } from 'three/addons/loaders/${loader}.js'; const FILE = '/files/${n}.${format}';`,
          script: LOAD[format],
        }),
    },
  })),
];
