/* global BABYLON, GLTFLoader, RoomEnvironment, THREE */
import { cell, colorOf, eyeFor } from '../layout.js';
import { centreOf } from '../material-balls.js';
import { babylon, glScene, repeat } from '../pages.js';
import { beside, cubes } from './beside.js';
import { addCubes, addon } from './three-parts.js';

// Transparency that no sorting gets right, and glass.

/** All cubes are one draw call a pass. Three passes of its dual peeling order six layers, as gl-scene does. */
function peeledCubes({ scene, size }) {
  const { Color3, Color4, Matrix } = BABYLON;
  scene.useOrderIndependentTransparency = true;
  scene.depthPeelingRenderer.passCount = 3;
  const box = BABYLON.MeshBuilder.CreateBox('', { size: 2 });
  const look = { alpha: 0.5, ambientColor: Color3.White(), specularColor: Color3.Black() };
  Object.assign(box, {
    material: Object.assign(new BABYLON.StandardMaterial(), look),
    alwaysSelectAsActiveMesh: true,
  });
  const matrices = new Float32Array(size * 16);
  const colors = Array.from({ length: size }, (_, k) => Color4.FromHexString(`${colorOf(k)}ff`).asArray());
  box.thinInstanceSetBuffer('matrix', matrices, 16, false);
  box.thinInstanceSetBuffer('color', new Float32Array(colors.flat()), 4);
  return (t) => {
    const turn = Matrix.RotationY(((t + 1) * Math.PI) / 6).multiply(Matrix.RotationX(Math.PI / 9));
    for (let k = 0; k < size; k++)
      turn.setTranslationFromFloats(...cell(k, size)).copyToArray(matrices, k * 16);
    box.thinInstanceBufferUpdated('matrix');
  };
}

/** Where the ball of `glass.glb` goes, to lie before a cell. */
const ballAt = (k, n) => cell(k, n).map((part, axis) => part - centreOf(0)[axis] + [0.3, 0.3, 1.5][axis]);

export const seeThrough = [
  {
    name: 'exact transparency of meshes that cross',
    sizes: [12, 120],
    vertices: (n) => n * 36,
    figures: ['frame', 'cpu', 'fps', 'firstFrame', 'draws'],
    pages: {
      'gl-scene': (n) =>
        glScene({
          eye: eyeFor(n),
          attributes: 'gamma="off"',
          content: cubes(n, () => 'rotation="20 30*t+30 0" opacity=".5" scale="2" specular="#000"'),
        }),
      'Babylon.js': (n) => babylon({ eye: eyeFor(n), script: peeledCubes }, n),
    },
  },
  beside(
    'glass from a file',
    [2, 20],
    (n) => ({
      content:
        cubes(n) +
        repeat(n, (k) => `<gl-mesh src="/files/glass.glb" position="${ballAt(k, n).join(' ')}"></gl-mesh>`),
      attributes: 'environment="studio"',
    }),
    async (stage) => {
      const { scene, renderer, size } = stage;
      const [ball] = (await new GLTFLoader().loadAsync('/files/glass.glb')).scene.children;
      scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture;
      renderer.toneMapping = THREE.NeutralToneMapping;
      for (let k = 0; k < size; k++) {
        const [x, y] = cell(k, size);
        scene.add(ball.clone());
        scene.children.at(-1).position.set(x + 0.3, y + 0.3, 1.5);
      }
      return addCubes(stage).turn;
    },
    {
      files: () => ['glass.glb'],
      vertices: (n) => n * 10_000,
      imports: addon('GLTFLoader', 'loaders') + addon('RoomEnvironment', 'environments'),
    },
  ),
];
