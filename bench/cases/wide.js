/* global THREE, GLTFLoader, clone, CSS2DObject, CSS2DRenderer, RoomEnvironment, addCubes */
import { terrainVertices } from '../files.js';
import { cell, cellFormula, colorOf, eyeFor, flutter } from '../layout.js';
import { glScene, LIGHTS, repeat, three } from '../pages.js';

// Every feature beside three.js, at two sizes ten times apart.

const TURN = 'rotation="0 30*t 0"';
const cubes = (n, more = () => TURN, inside = () => '') =>
  repeat(
    n,
    (k) =>
      `<gl-mesh ${more(k)} position="${cell(k, n).join(' ')}" color="${colorOf(k)}">${inside(k)}</gl-mesh>`,
  );

/** For the three.js pages: a grid of meshes, and a step that turns them all. */
const ADD_CUBES = `const addCubes = ({ scene, phong, size }, { geometry, material } = {}) => {
  const box = new THREE.BoxGeometry();
  const meshes = Array.from({ length: size }, (_, k) => new THREE.Mesh(geometry?.(k) ?? box, material?.(k) ?? phong({ color: colorOf(k) })));
  meshes.forEach((mesh, k) => scene.add(mesh) && mesh.position.set(...cell(k, size)));
  return { meshes, turn: (t) => meshes.forEach((mesh) => (mesh.rotation.y = (t * Math.PI) / 6)) };
};`;

/** `ours` gives the content, or the options of `glScene`. `theirs` is the three.js script. */
function beside(name, sizes, ours, theirs, { imports, eye = eyeFor, vertices = () => 36, ...rest } = {}) {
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
        'three.js': (n) => three({ eye: eye(n), imports, data: ADD_CUBES, script: theirs }, n),
      }),
    },
  };
}

const SHAPES = [
  'shape="cube"',
  'shape="sphere" segments="12 8"',
  'shape="cylinder" segments="12 1"',
  'shape="cone" segments="12 1"',
];
const PATTERNS = ['checker', 'grid', 'uv', 'bricks'];
const triangleOf = (k) => [-0.5, -0.5, 0, 0.5, -0.5, 0, k / 1e4 - 0.25, 0.5, 0];
const lampAt = (k, n) => [Math.cos((k / n) * 6.283) * 9, Math.sin((k / n) * 6.283) * 7, 4];
const addon = (name, folder, names = name) => `import { ${names} } from 'three/addons/${folder}/${name}.js';`;

export const wide = [
  beside(
    'properties on every tag',
    [500, 5000],
    (n) => ({
      content: cubes(n, () => ''),
      script: (size) => {
        const tags = [...document.querySelectorAll('gl-mesh')];
        const places = tags.map((_, k) => cell(k, size));
        return (t) =>
          tags.forEach((tag, k) => (tag.position = [places[k][0], places[k][1] + Math.sin(t + k), 0]));
      },
    }),
    (stage) => {
      const { meshes } = addCubes(stage);
      const heights = meshes.map((mesh) => mesh.position.y);
      return (t) => meshes.forEach((mesh, k) => (mesh.position.y = heights[k] + Math.sin(t + k)));
    },
  ),
  beside(
    'colours on every tag',
    [500, 5000],
    (n) => ({
      content: cubes(n, () => ''),
      script: () => {
        const tags = [...document.querySelectorAll('gl-mesh')];
        return (t) => tags.forEach((tag, k) => tag.setAttribute('color', colorOf(k + Math.floor(t * 1000))));
      },
    }),
    (stage) => {
      const { meshes } = addCubes(stage);
      return (t) => meshes.forEach((mesh, k) => mesh.material.color.set(colorOf(k + Math.floor(t * 1000))));
    },
  ),
  beside(
    'mixed shapes and textures',
    [200, 2000],
    (n) =>
      cubes(
        n,
        (k) => `${TURN} ${SHAPES[k % 4]}`,
        (k) => `<gl-texture pattern="${PATTERNS[(k >> 2) % 4]}"></gl-texture>`,
      ),
    (stage) => {
      const shapes = [
        new THREE.BoxGeometry(),
        new THREE.SphereGeometry(0.5, 12, 8),
        new THREE.CylinderGeometry(0.5, 0.5, 1, 12),
        new THREE.ConeGeometry(0.5, 1, 12),
      ];
      const maps = shapes.map(() => {
        const context = Object.assign(document.createElement('canvas'), {
          width: 256,
          height: 256,
        }).getContext('2d');
        for (let k = 0; k < 64; k++) {
          context.fillStyle = (k + (k >> 3)) % 2 ? '#333' : '#fff';
          context.fillRect((k % 8) * 32, (k >> 3) * 32, 32, 32);
        }
        return Object.assign(new THREE.CanvasTexture(context.canvas), { colorSpace: THREE.SRGBColorSpace });
      });
      return addCubes(stage, {
        geometry: (k) => shapes[k % 4],
        material: (k) => stage.phong({ color: colorOf(k), map: maps[(k >> 2) % 4] }),
      }).turn;
    },
    { textured: true },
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
    'new vertices in every frame',
    [3000, 30_000],
    () => ({
      content: '<gl-mesh></gl-mesh>',
      script: (size) => {
        const [mesh, vertices] = [document.querySelector('gl-mesh'), new Float32Array(size * 3)];
        return (t) => (mesh.vertices = flutter(vertices, t));
      },
    }),
    ({ scene, phong, size }) => {
      const position = new THREE.BufferAttribute(new Float32Array(size * 3), 3).setUsage(
        THREE.DynamicDrawUsage,
      );
      const geometry = new THREE.BufferGeometry().setAttribute('position', position);
      scene.add(new THREE.Mesh(geometry, phong({ side: THREE.DoubleSide })));
      return (t) => {
        flutter(position.array, t);
        position.needsUpdate = true;
        geometry.computeVertexNormals();
        geometry.computeBoundingSphere();
      };
    },
    { eye: (n) => eyeFor(n / 3), vertices: (n) => n },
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
        lamp.position.set(Math.cos((k / 16) * 6.283) * 9, Math.sin((k / 16) * 6.283) * 7, 4);
        stage.scene.add(lamp);
      }
      return addCubes(stage).turn;
    },
  ),
  beside(
    'shadows',
    [100, 1000],
    (n) => ({
      content: `${cubes(n)}<gl-mesh shape="plane" position="0 0 -1.5" scale="${Math.sqrt(n) * 2}"></gl-mesh>`,
      lights: LIGHTS.replace('<gl-light', '<gl-light shadow'),
    }),
    (stage) => {
      const { scene, renderer, sun, size } = stage;
      const { meshes, turn } = addCubes(stage);
      const reach = Math.sqrt(size) * 1.2;
      const wall = new THREE.Mesh(new THREE.PlaneGeometry(reach / 0.6, reach / 0.6), stage.phong());
      scene.add(wall.translateZ(-1.5));
      for (const mesh of [...meshes, wall]) mesh.castShadow = mesh.receiveShadow = true;
      renderer.shadowMap.enabled = sun.castShadow = true;
      Object.assign(sun.shadow.camera, {
        left: -reach,
        right: reach,
        top: reach,
        bottom: -reach,
        near: -reach,
        far: reach * 2,
      });
      sun.shadow.mapSize.set(1024, 1024);
      sun.shadow.normalBias = 0.05;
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
  beside(
    'skinned models',
    [10, 100],
    (n) =>
      repeat(
        n,
        (k) =>
          `<gl-mesh src="/files/skinned.glb" animation="bend" position="${cell(k, n).join(' ')}"></gl-mesh>`,
      ),
    async ({ scene, size }) => {
      const { scene: model, animations } = await new GLTFLoader().loadAsync('/files/skinned.glb');
      const mixers = Array.from({ length: size }, (_, k) => {
        const copy = clone(model);
        copy.position.set(...cell(k, size));
        scene.add(copy);
        return new THREE.AnimationMixer(copy).clipAction(animations[0]).play().getMixer();
      });
      return (t) => mixers.forEach((mixer) => mixer.setTime(t));
    },
    { imports: addon('GLTFLoader', 'loaders') + addon('SkeletonUtils', 'utils', 'clone') },
  ),
  beside(
    'a moving surface',
    [40, 128],
    (n) => `<gl-mesh surface="u v sin(u*v + t)/2" u="-3 3" v="-3 3" segments="${n}"></gl-mesh>`,
    ({ scene, phong, size }) => {
      const geometry = new THREE.PlaneGeometry(6, 6, size, size);
      const { position } = geometry.attributes;
      scene.add(new THREE.Mesh(geometry, phong({ side: THREE.DoubleSide })));
      return (t) => {
        for (let k = 0; k < position.count; k++)
          position.setZ(k, Math.sin(position.getX(k) * position.getY(k) + t) / 2);
        position.needsUpdate = true;
        geometry.computeVertexNormals();
      };
    },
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
      const { scene, camera } = stage;
      const group = new THREE.Group().add(...addCubes(stage).meshes);
      const labels = new CSS2DRenderer();
      labels.setSize(480, 360);
      document.body.appendChild(labels.domElement).style.cssText += 'position:absolute;top:0;color:#fff';
      group.children.forEach((mesh, k) =>
        mesh.add(
          new CSS2DObject(
            Object.assign(document.createElement('div'), {
              textContent: k,
              style:
                'padding:.05em .4em;border-radius:.35em;font-size:.875em;line-height:1.35;background:#161616e0',
            }),
          ).translateZ(0.6),
        ),
      );
      scene.add(group);
      return (t) => {
        group.rotation.z = (t * Math.PI) / 18;
        labels.render(scene, camera);
      };
    },
    { imports: addon('CSS2DRenderer', 'renderers', 'CSS2DObject, CSS2DRenderer') },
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
  beside('scrolling through scenes', [20, 200], (n) => ({
    body: repeat(
      n,
      (k) =>
        `<gl-scene width="${400 + (k % 9) * 10}" height="200"><gl-mesh ${TURN} color="${colorOf(k)}"></gl-mesh></gl-scene>`,
    ),
    script: () => (t) => scrollTo(0, (t * 3000) % (document.body.scrollHeight - innerHeight)),
  })),
];
