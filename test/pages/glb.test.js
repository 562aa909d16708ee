// Saved GLB files go through the Khronos validator, and are loaded by gl-scene and by three.js.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import validator from 'gltf-validator';
import { pageOf, SCRIPT } from '../support/figures.js';
import { openPage, startServer } from '../support/pages.js';
import { refusalOf, savedFile, sceneOf, show } from '../support/saved.js';

const GLB = { type: 'model/gltf-binary' };
const SIZE = 'width="96" height="96"';
const FRONT = 'eye="1 1.2 3"';
const IMPORTS =
  '<script type="importmap">{"imports":{"three":"/node_modules/three/build/three.module.js"}}</script>';
/** glTF lets a viewer make the tangents of a normal map. */
const HARMLESS = ['MESH_PRIMITIVE_GENERATED_TANGENT_SPACE'];

const plane = (textures, more = 'shading="unlit"') =>
  `<gl-mesh shape="plane" scale="2" ${more}>${textures}</gl-mesh>`;
const CORNER = `<gl-mesh scale="0.5" position="0.8 0 0" color="red"></gl-mesh>
  <gl-mesh shape="cone" scale="0.5" position="0 0.8 0" rotation="0 0 30" color="green"></gl-mesh>
  <gl-mesh shape="sphere" scale="0.5" position="0 0 0.8" color="blue"></gl-mesh>`;

/** Each is the scene's content, then its camera, then that camera in the file's axes where those differ. */
const SCENES = {
  'nested groups': [
    `<gl-group rotation="0 30 10" scale="1 0.7 1"><gl-group position="-0.3 0 0" rotation="20 0 0">${CORNER}</gl-group></gl-group>`,
  ],
  'shears and mirrors': [
    `<gl-group transform="matrix(1 0 0 0 0.5 1 0 0 0 0 1 0 0 0 0 1)">${CORNER}</gl-group>
    <gl-mesh shape="teapot" scale="-1 1 1" position="-0.6 0 0"></gl-mesh>`,
  ],
  'z up': [CORNER, 'up="0 0 1" eye="1 -3 1.2"', FRONT],
  'a left hand': [
    `<gl-group rotation="0 20 0">${CORNER}</gl-group><gl-mesh position="-0.7 0 0" scale="0.7"><gl-texture pattern="uv"></gl-texture></gl-mesh>`,
    'handedness="left" eye="1 1.2 -3"',
    FRONT,
  ],
  'copies and their colours': [
    '<gl-group count="2" position="0 i-0.5 0"><gl-mesh count="3" scale="0.4" position="0.6*i-0.6 0 0" color="hsl(120*i 80% 50%)"></gl-mesh></gl-group>',
  ],
  'thousands of copies': [
    '<gl-mesh count="2500" scale="0.03" position="mod(i,50)/25-1 floor(i/50)/25-1 0" rotation="0 0 i" color="mod(i,2) 0.5 0"></gl-mesh>',
  ],
  'thousands of colours': [
    '<gl-mesh shape="plane" count="2500" scale="0.04" position="mod(i,50)/25-1 floor(i/50)/25-1 0" color="mod(i,50)/50 i/n 0.5"></gl-mesh>',
  ],
  'shadings and sides': [
    `<gl-mesh shape="sphere" segments="8" shading="flat" position="-0.6 0.5 0"></gl-mesh>
    <gl-mesh shape="sphere" shading="toon" emissive="#400" position="0.6 0.5 0"></gl-mesh>
    <gl-mesh side="back" scale="0.8" position="-0.6 -0.6 0" color="teal"></gl-mesh>
    <gl-mesh shape="torus" specular="#fff" shininess="5" opacity="0.5" position="0.6 -0.6 0"></gl-mesh>`,
  ],
  pbr: [
    '<gl-mesh shape="sphere" count="2" position="1.1*i-0.5 0 0" shading="pbr" metalness="i" roughness="0.3" ior="2.4" color="gold"></gl-mesh>',
  ],
  'lines, points and arrows': [
    `<gl-mesh vertices="-1 -1 0 1 -1 0 0 1 0" colors="1 0 0 0 1 0 0 0 1" mode="line-loop" line-width="5"></gl-mesh>
    <gl-mesh vertices="-0.5 0 0 0.5 0 0" mode="points" point-size="12" color="purple"></gl-mesh>
    <gl-arrow to="0 0.8 1" radius="0.05" color="orange"></gl-arrow>`,
  ],
  'a plot that its axes cut off': [
    `<gl-axes x="-2 2" y="-2 2" z="-1 2" titles="" scale="1.6" kind="box"><gl-mesh equation="z = log(x^2 + y^2 - 0.3) + 1" color="viridis(z/2)"></gl-mesh>
    <gl-mesh shape="sphere" count="3" scale="0.15" position="1.5*i -1 1" color="red"></gl-mesh></gl-axes>`,
  ],
  'a repeated texture': [
    plane('<gl-texture pattern="uv" repeat="2 1.5" offset="0.2 0.1" wrap="mirror clamp"></gl-texture>'),
  ],
  'layers of textures': [
    plane(
      '<gl-texture pattern="bricks" repeat="2"></gl-texture><gl-texture pattern="uv" blend="over" opacity="0.5"></gl-texture>',
    ),
  ],
  'a part of an atlas, with holes': [
    plane(
      '<gl-texture pattern="uv" region="0 0 128 64" origin="top-left"></gl-texture>',
      'shading="unlit" position="0 0 -0.5"',
    ) + plane('<gl-texture pattern="checker" as="opacity"></gl-texture>', 'color="red"'),
  ],
  'relief, shine and glow': [
    plane(
      ['normal', 'specular', 'emissive']
        .map((role) => `<gl-texture pattern="bricks" as="${role}"></gl-texture>`)
        .join(''),
      'emissive="#030" specular="#fff"',
    ),
  ],
  'a canvas': [plane('<gl-texture src="#drawing" mag-filter="nearest"></gl-texture>')],
  'a model': ['<gl-mesh src="/model.glb" fit scale="2" rotation="0 40 0"></gl-mesh>'],
  'a model in a left hand': [
    '<gl-mesh src="/model.glb" fit scale="2"></gl-mesh>',
    'handedness="left" eye="1 1.2 -3"',
    FRONT,
  ],
  'a tiny scene': [
    '<gl-mesh count="2" scale="1e-6" position="2e-6*i-1e-6 0 0" color="i 0 1"></gl-mesh>',
    'eye="1e-6 1e-6 4e-6"',
  ],
  'a clear coat': [
    '<gl-mesh shape="sphere" scale="2" shading="pbr" roughness="1" clearcoat="1" color="navy"></gl-mesh>',
  ],
  'cut solids, one within the other': [
    `<gl-group cut="x > 0 and z > 0"><gl-mesh shape="sphere" scale="2" color="steelblue"></gl-mesh>
    <gl-mesh shape="sphere" color="orange"></gl-mesh></gl-group>`,
  ],
  glass: [
    `<gl-mesh shape="sphere" scale="2" shading="pbr" transmission="1" color="pink"></gl-mesh>${CORNER}`,
  ],
  letters: ['<gl-mesh text="Ag" color="tomato"></gl-mesh>'],
};

/** The scene's canvas, with no text over it, as r g b over white. */
const pixelsOf = (page) =>
  page.$eval('gl-scene', (scene) => {
    const context = Object.assign(document.createElement('canvas'), { width: 96, height: 96 }).getContext(
      '2d',
    );
    context.fillStyle = '#fff';
    context.fillRect(0, 0, 96, 96);
    context.drawImage(scene.shadowRoot.querySelector('canvas'), 0, 0);
    return [...context.getImageData(0, 0, 96, 96).data];
  });

/** The last saved file as three.js draws it, through the file's own camera and with only its own lights. */
const pixelsInThree = (page) =>
  page.evaluate(async () => {
    const { WebGLRenderer } = await import('three');
    const { GLTFLoader } = await import('/node_modules/three/examples/jsm/loaders/GLTFLoader.js');
    const { scene, cameras } = await new GLTFLoader().loadAsync(window.saved);
    const renderer = (window.renderer ??= new WebGLRenderer({ antialias: true }));
    renderer.setSize(96, 96);
    renderer.setClearColor(0xffffff);
    renderer.render(scene, cameras[0]);
    const context = Object.assign(document.createElement('canvas'), { width: 96, height: 96 }).getContext(
      '2d',
    );
    context.drawImage(renderer.domElement, 0, 0);
    return [...context.getImageData(0, 0, 96, 96).data];
  });

function assertAlike(found, expected, tolerance, share) {
  const [drawn, wrong] = [new Set(), new Set()];
  expected.forEach((level, at) => {
    if (level < 250) drawn.add(at >> 2);
    if (Math.abs(level - found[at]) > tolerance) wrong.add(at >> 2);
  });
  assert.ok(drawn.size > 300, 'The scene is all but empty');
  assert.ok(wrong.size <= drawn.size * share, `${wrong.size} of ${drawn.size} pixels differ`);
}

async function validFile(page) {
  const bytes = await savedFile(page, GLB);
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  const faults = issues.messages.filter(({ severity, code }) => severity < 2 && !HARMLESS.includes(code));
  assert.deepEqual(faults, []);
  return { bytes, json: JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12))) };
}

const treeOf = (json, nodes = json.scenes[0].nodes) =>
  nodes
    .map((index) => json.nodes[index])
    .map(({ name, children }) => (children ? { [name]: treeOf(json, children) } : name));

test('GLB', async (t) => {
  const { url } = await startServer(t, { routes: { '/page.html': pageOf('', SCRIPT + IMPORTS) } });
  const page = await openPage(t, `${url}/page.html`);
  await page.evaluate(async () => {
    const { glb, list, picture, square } = await import('/test/models/build.js');
    const drawing = Object.assign(document.createElement('canvas'), {
      id: 'drawing',
      width: 2,
      height: 2,
      hidden: true,
    });
    drawing.getContext('2d').putImageData(
      new ImageData(
        new Uint8ClampedArray(16).map((_, k) => (k % 4 > 2 || k % 5 === 0 ? 255 : 40)),
        2,
      ),
      0,
      0,
    );
    document.documentElement.append(drawing);
    const texels = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255];
    window.modelImage = await picture(2, texels);
    const turned = { KHR_texture_transform: { offset: [0.1, 0], rotation: 0.5, scale: [2, 1] } };
    // The top of the second square hangs on the arm.
    const skinned = {
      JOINTS_0: list(4, new Uint8Array([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0])),
      WEIGHTS_0: list(4, [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
    };
    const model = glb({
      extensionsUsed: ['KHR_texture_transform', 'KHR_materials_specular', 'EXT_texture_webp'],
      nodes: [
        { name: 'arm', children: [1], translation: [0, 0.5, 0], rotation: [-0.6, 0, 0, 0.8] },
        { name: 'hand', mesh: 0, translation: [1, 0, 0], rotation: [0.6, 0, 0, 0.8] },
        { name: 'sleeve', mesh: 1, skin: 0 },
      ],
      skins: [{ joints: [2, 0] }],
      meshes: [{ primitives: [square()] }, { primitives: [square(0.5, skinned, { material: 1 })] }],
      materials: [
        { pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions: turned }, metallicFactor: 0 } },
        {
          pbrMetallicRoughness: { baseColorTexture: { index: 1 }, metallicFactor: 0, roughnessFactor: 0.6 },
          extensions: {
            KHR_materials_specular: { specularColorFactor: [8, 0, 4], specularColorTexture: { index: 0 } },
          },
        },
      ],
      textures: [{ source: 0 }, { extensions: { EXT_texture_webp: { source: 1 } } }],
      images: [{ bufferView: window.modelImage }, { bufferView: await picture(1, texels, 'image/webp') }],
    });
    await document.createElement('gl-scene').useFiles([new File([model], 'model.glb')]);
  });

  for (const [name, [content, camera = FRONT, fileCamera = camera]] of Object.entries(SCENES))
    await t.test(`${name}: it is valid, and loads back as the same picture`, async () => {
      await show(page, sceneOf(content, `${SIZE} ${camera}`));
      const expected = await pixelsOf(page);
      await validFile(page);
      const src = await page.evaluate(() => window.saved);
      await show(page, sceneOf(`<gl-mesh src="${src}"></gl-mesh>`, `${SIZE} ${fileCamera}`));
      assertAlike(await pixelsOf(page), expected, 12, 0.05);
    });

  await t.test('three.js shows the same through the saved camera', async () => {
    const unlit = (content) => content.replace(/<gl-mesh(?![^>]*shading)/g, '$& shading="unlit"');
    for (const name of [
      'shears and mirrors',
      'z up',
      'a left hand',
      'thousands of copies',
      'a repeated texture',
      'a model',
      'cut solids, one within the other',
    ]) {
      const [content, camera = `${FRONT} projection="orthographic"`] = SCENES[name];
      await show(page, sceneOf(unlit(content), `${SIZE} ${camera}`));
      const expected = await pixelsOf(page);
      await validFile(page);
      assertAlike(await pixelsInThree(page), expected, 40, 0.05);
    }
  });

  await t.test('three.js lights it as the scene did', async () => {
    const lights = `<gl-light position="-1 2 2" intensity="0.5" color="#fc8"></gl-light>
      <gl-light type="spot" position="0.3 0 2" target="0.3 0 0" angle="15" intensity="2" decay="2" color="#08f"></gl-light>`;
    await show(page, sceneOf(lights + plane('', 'color="white" specular="black"'), `${SIZE} ${FRONT}`));
    const expected = await pixelsOf(page);
    await validFile(page);
    assertAlike(await pixelsInThree(page), expected, 10, 0.03);
  });

  await t.test('groups, copies and the nodes of a model keep their places and names', async () => {
    const wheels =
      '<gl-group id="axle" count="2" position="i 0 0"><gl-mesh id="wheel" shape="torus" count="2" position="0 0 i"></gl-mesh></gl-group>';
    await show(
      page,
      sceneOf(
        `<gl-group id="cart">${wheels}<gl-mesh src="/model.glb" id="load"></gl-mesh><gl-mesh hidden></gl-mesh></gl-group>`,
      ),
    );
    const { json, bytes } = await validFile(page);
    const axles = [{ 'axle 0': ['wheel 0', 'wheel 1'] }, { 'axle 1': ['wheel 2', 'wheel 3'] }];
    assert.deepEqual(treeOf(json), [{ cart: [...axles, { load: [{ arm: ['hand'] }, 'sleeve'] }] }, 'camera']);
    assert.equal(
      new Set(json.nodes.filter(({ name }) => /wheel/.test(name)).map(({ mesh }) => mesh)).size,
      1,
    );
    assert.deepEqual(json.nodes.find(({ name }) => name === 'axle 1').translation, [1, 0, 0]);
    assert.ok(
      bytes.includes(Buffer.from(await page.evaluate(() => [...window.modelImage]))),
      "The model's image was encoded again",
    );
  });

  await t.test('a trail is one line, and an empty scene is refused', async () => {
    await show(
      page,
      sceneOf('<gl-mesh scale="0.2" position="cos(t) sin(t) 0" trail="2"></gl-mesh>', 'paused time="3"'),
    );
    const { json } = await validFile(page);
    assert.deepEqual(treeOf(json), ['mesh', 'trail', 'camera']);
    assert.deepEqual(
      json.meshes[1].primitives.map(({ mode }) => mode),
      [1],
    );
    await show(page, sceneOf(''));
    assert.match(await refusalOf(page, GLB), /this scene shows none/);
  });
});
