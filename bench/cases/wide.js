/* global THREE, GLTFLoader, RoomEnvironment, drawPattern */
import { terrainVertices } from '../files.js';
import { cell, cellFormula, colorOf, eyeFor, lampAt } from '../layout.js';
import { LIGHTS, repeat } from '../pages.js';
import { beside, cubes, skinned, TURN, wall } from './beside.js';
import {
  addCubes,
  addLabels,
  addon,
  addShadows,
  bending,
  LABEL_IMPORT,
  PATTERN_IMPORT,
  rippling,
  SKIN_IMPORTS,
} from './three-parts.js';

// Every feature beside three.js, at two sizes ten times apart.

const SHAPES = [
  'shape="cube"',
  'shape="sphere" segments="12 8"',
  'shape="cylinder" segments="12 1"',
  'shape="cone" segments="12 1"',
];
const PATTERNS = ['checker', 'grid', 'uv', 'bricks'];
const triangleOf = (k) => [-0.5, -0.5, 0, 0.5, -0.5, 0, k / 1e4 - 0.25, 0.5, 0];

export const wide = [
  beside(
    'mixed shapes and textures',
    [200, 2000],
    (n) =>
      cubes(
        n,
        (k) => `${TURN} ${SHAPES[k % 4]}`,
        (k) => `<gl-texture pattern="${PATTERNS[(k >> 2) % 4]}"></gl-texture>`,
      ),
    async (stage) => {
      const shapes = [
        new THREE.BoxGeometry(),
        new THREE.SphereGeometry(0.5, 12, 8),
        new THREE.CylinderGeometry(0.5, 0.5, 1, 12),
        new THREE.ConeGeometry(0.5, 1, 12),
      ];
      const patterns = ['checker', 'grid', 'uv', 'bricks'].map(drawPattern);
      const maps = patterns.map(({ image }) =>
        Object.assign(new THREE.CanvasTexture(image), { colorSpace: THREE.SRGBColorSpace }),
      );
      return addCubes(stage, {
        geometry: (k) => shapes[k % 4],
        material: (k) => stage.phong({ color: colorOf(k), map: maps[(k >> 2) % 4] }),
      }).turn;
    },
    { textured: true, imports: PATTERN_IMPORT },
  ),
  beside(
    'all-different geometry',
    [200, 2000],
    (n) => cubes(n, (k) => `${TURN} vertices="${triangleOf(k).join(' ')}"`),
    (stage) =>
      addCubes(stage, {
        material: (k) => stage.phong({ color: colorOf(k), side: THREE.DoubleSide }),
        geometry(k) {
          const geometry = new THREE.BufferGeometry().setAttribute(
            'position',
            new THREE.Float32BufferAttribute([-0.5, -0.5, 0, 0.5, -0.5, 0, k / 1e4 - 0.25, 0.5, 0], 3),
          );
          geometry.computeVertexNormals();
          return geometry;
        },
      }).turn,
  ),
  beside(
    'a formula of its own on every tag',
    [500, 5000],
    (n) => cubes(n, (k) => `rotation="${k % 50}*t 30*sin(t+${k}) 0"`),
    (stage) => {
      const { meshes } = addCubes(stage);
      return (t) =>
        meshes.forEach((mesh, k) =>
          mesh.rotation.set(((k % 50) * t * Math.PI) / 180, (Math.sin(t + k) * Math.PI) / 6, 0),
        );
    },
  ),
  beside(
    'groups 100 deep',
    [500, 5000],
    (n) =>
      repeat(
        n / 100,
        (chain) =>
          `<gl-group position="0 ${(chain - n / 200) * 1.5} 0"><gl-group position="-50 0 0">${'<gl-group position="1 0 0" rotation="10*t 0 0"><gl-mesh scale=".7"></gl-mesh>'.repeat(100)}${'</gl-group>'.repeat(102)}`,
      ),
    ({ scene, phong, size }) => {
      const [box, material, groups] = [new THREE.BoxGeometry(0.7, 0.7, 0.7), phong(), []];
      for (let k = 0; k < size; k++) {
        const group = new THREE.Group().add(new THREE.Mesh(box, material));
        if (k % 100) group.position.x = 1;
        else group.position.set(-49, (k / 100 - size / 200) * 1.5, 0);
        (k % 100 ? groups.at(-1) : scene).add(group);
        groups.push(group);
      }
      return (t) => groups.forEach((group) => (group.rotation.x = (t * Math.PI) / 18));
    },
    { eye: () => [0, 0, 110] },
  ),
  beside(
    'copies in a turning group',
    [2000, 20_000],
    (n) =>
      `<gl-group rotation="0 0 10*t"><gl-mesh count="${n}" position="${cellFormula(n)}"></gl-mesh></gl-group>`,
    ({ scene, phong, size }) => {
      const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), phong(), size);
      for (let k = 0; k < size; k++) mesh.setMatrixAt(k, new THREE.Matrix4().setPosition(...cell(k, size)));
      scene.add(mesh);
      return (t) => (mesh.rotation.z = (t * Math.PI) / 18);
    },
  ),
  beside(
    'see-through meshes',
    [500, 5000],
    (n) => cubes(n, (k) => `${TURN} opacity=".5" ${SHAPES[(k % 2) * 3]}`),
    (stage) => {
      const shapes = [new THREE.BoxGeometry(), new THREE.ConeGeometry(0.5, 1, 12)];
      return addCubes(stage, {
        geometry: (k) => shapes[k % 2],
        material: (k) => stage.phong({ color: colorOf(k), opacity: 0.5, transparent: true }),
      }).turn;
    },
    { eye: (n) => [Math.sqrt(n) / 7, Math.sqrt(n) / 3, eyeFor(n)[2]] },
  ),
  beside(
    'see-through meshes that cross',
    [8, 500],
    (n) => cubes(n, () => `${TURN} opacity=".5" scale="2"`),
    (stage) => {
      const box = new THREE.BoxGeometry(2, 2, 2);
      return addCubes(stage, {
        geometry: () => box,
        material: (k) => stage.phong({ color: colorOf(k), opacity: 0.5, transparent: true }),
      }).turn;
    },
  ),
  beside(
    'one change among still meshes',
    [5000, 50_000],
    (n) => cubes(n, (k) => (k ? '' : 'position="0 sin(t) 2"')),
    (stage) => {
      const { meshes } = addCubes(stage);
      return (t) => meshes[0].position.set(0, Math.sin(t), 2);
    },
  ),
  beside(
    'most meshes out of view',
    [2000, 20_000],
    (n) => cubes(n),
    (stage) => addCubes(stage).turn,
    { eye: () => [0, 0, 15] },
  ),
  beside(
    'adding and removing a tenth',
    [500, 5000],
    (n) => ({
      content: cubes(n, () => ''),
      script: (size) => {
        const scene = document.querySelector('gl-scene');
        const tags = [...scene.querySelectorAll('gl-mesh')];
        let k = 0;
        return () => {
          for (let left = size / 10; left--; k = (k + 1) % size) {
            tags[k].remove();
            tags[k] = scene.appendChild(
              Object.assign(document.createElement('gl-mesh'), {
                position: cell(k, size),
                color: colorOf(k),
              }),
            );
          }
        };
      },
    }),
    (stage) => {
      const { scene, size, phong } = stage;
      const { meshes } = addCubes(stage);
      let k = 0;
      return () => {
        for (let left = size / 10; left--; k = (k + 1) % size) {
          const { geometry, material } = meshes[k].removeFromParent();
          material.dispose();
          scene.add((meshes[k] = new THREE.Mesh(geometry, phong({ color: colorOf(k) }))));
          meshes[k].position.set(...cell(k, size));
        }
      };
    },
  ),
  beside(
    '16 lights',
    [10, 100],
    (n) => ({
      content: cubes(n),
      lights: repeat(
        16,
        (k) => `<gl-light type="point" position="${lampAt(k, 16).join(' ')}" intensity="0.12"></gl-light>`,
      ),
    }),
    (stage) => {
      stage.scene.clear();
      for (let k = 0; k < 16; k++) {
        const lamp = new THREE.PointLight(0xffffff, 0.12 * Math.PI, 0, 0);
        lamp.position.set(...lampAt(k, 16));
        stage.scene.add(lamp);
      }
      return addCubes(stage).turn;
    },
  ),
  beside(
    'shadows',
    [100, 1000],
    (n) => ({
      content: cubes(n) + wall(n),
      lights: LIGHTS.replace('<gl-light', '<gl-light shadow'),
    }),
    (stage) => {
      const { meshes, turn } = addCubes(stage);
      addShadows(stage, meshes);
      return turn;
    },
  ),
  beside(
    'PBR',
    [10, 100],
    (n) => ({
      content: cubes(
        n,
        (k) =>
          `${TURN} shape="sphere" segments="32 16" shading="pbr" metalness="${k % 2}" roughness="${(k % 5) / 4}"`,
      ),
      lights: '',
      attributes: 'environment="studio"',
    }),
    (stage) => {
      const { scene, renderer } = stage;
      const ball = new THREE.SphereGeometry(0.5);
      scene.clear().environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture;
      renderer.toneMapping = THREE.NeutralToneMapping;
      return addCubes(stage, {
        geometry: () => ball,
        material: (k) =>
          new THREE.MeshStandardMaterial({ color: colorOf(k), metalness: k % 2, roughness: (k % 5) / 4 }),
      }).turn;
    },
    { imports: addon('RoomEnvironment', 'environments') },
  ),
  beside('skinned models', [10, 100], skinned, bending, { imports: SKIN_IMPORTS }),
  beside(
    'a moving surface',
    [40, 128],
    (n) => `<gl-mesh surface="u v sin(u*v + t)/2" u="-3 3" v="-3 3" segments="${n}"></gl-mesh>`,
    rippling,
    { eye: () => [0, -3, 9] },
  ),
  beside(
    'a pick in every frame',
    [100_000, 1_000_000],
    (n) => ({
      content: `<gl-mesh src="/files/${n}.glb" rotation="0 0 t"></gl-mesh>`,
      script: () => {
        const scene = document.querySelector('gl-scene');
        return (t) => scene.pick(240 + Math.sin(t) * 99, 180);
      },
    }),
    async ({ scene, camera, size }) => {
      const model = (await new GLTFLoader().loadAsync(`/files/${size}.glb`)).scene;
      const caster = new THREE.Raycaster();
      scene.add(model);
      return (t) => {
        model.rotation.z = (t * Math.PI) / 180;
        caster.setFromCamera(new THREE.Vector2((Math.sin(t) * 99) / 240, 0), camera);
        caster.intersectObject(model);
      };
    },
    {
      eye: () => [0, 0, 3],
      vertices: terrainVertices,
      files: (n) => [`${n}.glb`],
      imports: addon('GLTFLoader', 'loaders'),
    },
  ),
  beside(
    'labels',
    [30, 300],
    (n) =>
      `<gl-group rotation="0 0 10*t">${cubes(n, () => '')}${repeat(n, (k) => `<gl-label position="${cell(k, n).with(2, 0.6).join(' ')}" style="color:#fff">${k}</gl-label>`)}</gl-group>`,
    (stage) => {
      const group = new THREE.Group().add(...addCubes(stage).meshes);
      const { labels, render } = addLabels(stage);
      group.children.forEach((mesh, k) => mesh.add(labels[k].translateZ(0.6)));
      stage.scene.add(group);
      return (t) => {
        group.rotation.z = (t * Math.PI) / 18;
        render();
      };
    },
    { imports: LABEL_IMPORT },
  ),
  beside(
    'a large texture',
    [1296, 4096],
    (n) => ({
      content: `<gl-mesh ${TURN}><gl-texture src="/files/${n}.png"></gl-texture></gl-mesh>`,
      attributes: 'loading="eager"',
    }),
    async (stage) => {
      const map = Object.assign(await new THREE.TextureLoader().loadAsync(`/files/${stage.size}.png`), {
        colorSpace: THREE.SRGBColorSpace,
      });
      const mesh = new THREE.Mesh(new THREE.BoxGeometry(), stage.phong({ color: 0xffffff, map }));
      stage.scene.add(mesh);
      return (t) => (mesh.rotation.y = (t * Math.PI) / 6);
    },
    { eye: () => [0, 0, 3], files: (n) => [`${n}.png`], textured: true },
  ),
  beside(
    'a slider drag',
    [500, 5000],
    (n) => ({
      content: `${cubes(n, () => 'rotation="0 angle 0"')}<input name="angle" type="range" max="360" step="any" value="0">`,
      script: () => {
        const input = document.querySelector('input');
        return (t) =>
          Object.assign(input, { value: (t * 30) % 360 }).dispatchEvent(
            new Event('input', { bubbles: true }),
          );
      },
    }),
    (stage) => addCubes(stage).turn,
  ),
  beside(
    'scrolling through scenes',
    [20, 200],
    (n) => ({
      body: repeat(
        n,
        (k) =>
          `<gl-scene width="${400 + (k % 9) * 10}" height="200" eye="0 0 3">${LIGHTS}<gl-mesh ${TURN} color="${colorOf(k)}"></gl-mesh></gl-scene>`,
      ),
      script: () => (t) => scrollTo(0, (t * 3000) % (document.body.scrollHeight - innerHeight)),
    }),
    // As in its manual: one canvas behind the page, and a scissor for each element that is on the screen.
    ({ scene, camera, renderer, phong, size }) => {
      renderer.setSize(480, innerHeight);
      renderer.domElement.style.cssText += 'position:fixed;z-index:-1';
      const box = new THREE.BoxGeometry();
      const figures = Array.from({ length: size }, (_, k) => {
        const element = document.body.appendChild(document.createElement('div'));
        element.style.cssText = `width:${400 + (k % 9) * 10}px;height:200px`;
        const mesh = new THREE.Mesh(box, phong({ color: colorOf(k) }));
        return { element, mesh, own: scene.clone().add(mesh) };
      });
      return (t) => {
        scrollTo(0, (t * 3000) % (document.body.scrollHeight - innerHeight));
        renderer.setScissorTest(false);
        renderer.clear();
        renderer.setScissorTest(true);
        for (const { element, mesh, own } of figures) {
          const { top, bottom, width, height } = element.getBoundingClientRect();
          if (bottom < 0 || top > innerHeight) continue;
          mesh.rotation.y = (t * Math.PI) / 6;
          Object.assign(camera, { aspect: width / height }).updateProjectionMatrix();
          renderer.setViewport(0, innerHeight - bottom, width, height);
          renderer.setScissor(0, innerHeight - bottom, width, height);
          renderer.render(own, camera);
        }
      };
    },
    { eye: () => [0, 0, 3], rendersItself: true },
  ),
];
