// Draws a ball of each material beside model-viewer under one HDR room, and beside three.js under one lamp. Prints how
// many levels of 255 lie between them on average, and between each and the specification's formula as integrated
// over the room. The pictures are saved in .cache/bench.
// Build first: node bench/materials.js
import { mkdirSync } from 'node:fs';
import { serve } from '../scripts/lib/server.js';
import { dot, minus, unit } from '../test/core/maths.js';
import { neutral, shown } from '../test/looks/maths.js';
import { frameOf, underRoom } from '../test/materials/brdf.js';
import { launchBrowser } from './browser.js';
import { ballsFile, centreOf, GLASSES, MATERIALS, RADIUS } from './material-balls.js';
import { modelViewer, three } from './pages.js';
import { room, roomFile } from './room.js';

const OUTPUT = '.cache/bench';
const SIZE = 640;
/** The picture holds 4 units at this distance. */
const DISTANCE = 20;
const FOV = (360 / Math.PI) * Math.atan(2 / DISTANCE);

/** The room with bright bars behind the balls, for glass to show. */
const barredRoom = ([x, y, z]) =>
  z < -0.9 && Math.abs(y - 0.03) < 0.05 && Math.sin(x * 110) > 0.3 ? [1.1, 0.8, 0.4] : room([x, y, z]);

const ours = (attributes, lights = '', src = '/balls.glb') => ({
  html: `<!doctype html><body style="margin:0"><script src="/dist/gl-scene.js"></script>
    <gl-scene width="${SIZE}" height="${SIZE}" background="#000" eye="0 0 ${DISTANCE}" fov="${FOV}" ${attributes}>
    ${lights}<gl-mesh src="${src}"></gl-mesh></gl-scene>
    <script>self.drawn = document.querySelector('gl-scene').ready;</script>`,
});

const theirs = (attributes) =>
  modelViewer({
    body: `<model-viewer style="width:${SIZE}px;height:${SIZE}px" ${attributes}
      tone-mapping="neutral" camera-target="0m 0m 0m" camera-orbit="0deg 90deg ${DISTANCE}m" max-camera-orbit="auto auto ${DISTANCE}m"
      field-of-view="${FOV}deg" min-field-of-view="1deg"><span slot="progress-bar"></span></model-viewer>
      <script>self.drawn = new Promise((done) => document.querySelector('model-viewer').addEventListener('poster-dismissed', done));</script>`,
  });

const PAGES = {
  'room-gl-scene': ours('environment="/room.hdr"'),
  'room-model-viewer': theirs('src="/balls.glb" environment-image="/turned-room.hdr"'),
  'glass-gl-scene': ours('skybox="/bars.hdr"', '', '/glass.glb'),
  'glass-model-viewer': theirs('src="/glass.glb" skybox-image="/turned-bars.hdr"'),
  'lamp-gl-scene': ours(
    'environment="none" tone-mapping="none"',
    '<gl-light position="1 2 3" intensity="0.8"></gl-light>',
  ),
  'lamp-three': await three({
    eye: [0, 0, DISTANCE],
    still: true,
    body: '<script>self.drawn = new Promise((done) => (self.loaded = done));</script>',
    imports: `import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';`,
    script: `async ({ scene, camera, renderer, sun }) => {
      renderer.setSize(${SIZE}, ${SIZE});
      Object.assign(camera, { fov: ${FOV}, aspect: 1 }).updateProjectionMatrix();
      scene.clear().add(sun, (await new GLTFLoader().loadAsync('/balls.glb')).scene);
      return self.loaded;
    }`,
  }),
};

const send = (type, body) => (request, response) =>
  response.writeHead(200, { 'Content-Type': type }).end(body);
const routes = {
  '/balls.glb': send('model/gltf-binary', ballsFile(MATERIALS)),
  '/glass.glb': send('model/gltf-binary', ballsFile(GLASSES)),
  '/room.hdr': send('image/vnd.radiance', roomFile(room, 0)),
  '/turned-room.hdr': send('image/vnd.radiance', roomFile(room, 1)),
  '/bars.hdr': send('image/vnd.radiance', roomFile(barredRoom, 0)),
  '/turned-bars.hdr': send('image/vnd.radiance', roomFile(barredRoom, 1)),
};
for (const [name, { html, script }] of Object.entries(PAGES)) {
  routes[`/${name}/`] = send('text/html', html);
  if (script) routes[`/${name}/script.js`] = send('text/javascript', script);
}

/** Runs in a page, which decodes the picture. */
async function pixelsOf(base64, size) {
  const context = new OffscreenCanvas(size, size).getContext('2d');
  context.drawImage(
    await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob()),
    0,
    0,
  );
  // Text crosses from the page far sooner than a list does.
  return context.getImageData(0, 0, size, size).data.join();
}

/** Every so many pixels of a ball, each with its place in the picture, its normal and the way to the eye. */
function pointsOn(index, step) {
  const toCentre = minus(centreOf(index), [0, 0, DISTANCE]);
  const points = [];
  for (let row = 0; row < SIZE; row += step)
    for (let column = 0; column < SIZE; column += step) {
      const ray = unit([((column + 0.5) / SIZE) * 4 - 2, 2 - ((row + 0.5) / SIZE) * 4, -DISTANCE]);
      const nearest = dot(ray, toCentre);
      const inside = RADIUS ** 2 - dot(toCentre, toCentre) + nearest ** 2;
      // The outline's pixels are partly background.
      if (inside < RADIUS ** 2 / 25) continue;
      const normal = unit(
        minus(
          ray.map((part) => part * (nearest - Math.sqrt(inside))),
          toCentre,
        ),
      );
      points.push({ at: (row * SIZE + column) * 4, normal, toEye: ray.map((part) => -part) });
    }
  return points;
}

/** The specification's formula, integrated over the room. A ball's tangents run round its y axis. */
const integral = (material, { normal, toEye }) =>
  shown(neutral(underRoom(material, room, frameOf(normal, [normal[2], 0, -normal[0]]), toEye)));

function levelsBetween(a, b) {
  const gaps = minus(a.flat(), b.flat()).map(Math.abs);
  return (gaps.reduce((sum, gap) => sum + gap) / gaps.length).toFixed(1);
}

const pictures = {};
mkdirSync(OUTPUT, { recursive: true });
const server = await serve({ routes });
const browser = await launchBrowser('llvmpipe');
try {
  const page = await browser.newPage();
  await page.setViewport({ width: SIZE, height: SIZE });
  for (const name in PAGES) {
    await page.goto(`${server.url}/${name}/`);
    await page.evaluate(
      'drawn.then(() => new Promise(requestAnimationFrame)).then(() => new Promise(requestAnimationFrame))',
    );
    const png = Buffer.from(await page.screenshot({ path: `${OUTPUT}/${name}.png` }));
    pictures[name] = JSON.parse(`[${await page.evaluate(pixelsOf, png.toString('base64'), SIZE)}]`);
  }
} finally {
  await browser.close();
  server.close();
}

const seen = (picture, points) => points.map(({ at }) => pictures[picture].slice(at, at + 3));

console.log(
  '| Material | From model-viewer | From the integral | model-viewer from the integral | Lamp, from three.js |',
);
console.log('| --- | --: | --: | --: | --: |');
Object.entries(MATERIALS).forEach(([name, material], index) => {
  const [all, some] = [1, 17].map((step) => pointsOn(index, step));
  const exact = some.map((point) => integral(material, point));
  const figures = [
    levelsBetween(seen('room-gl-scene', all), seen('room-model-viewer', all)),
    levelsBetween(seen('room-gl-scene', some), exact),
    levelsBetween(seen('room-model-viewer', some), exact),
    levelsBetween(seen('lamp-gl-scene', all), seen('lamp-three', all)),
  ];
  console.log(`| ${[name, ...figures].join(' | ')} |`);
});

console.log('\n| Glass | From model-viewer |\n| --- | --: |');
Object.keys(GLASSES).forEach((name, index) => {
  const points = pointsOn(index, 1);
  console.log(
    `| ${name} | ${levelsBetween(seen('glass-gl-scene', points), seen('glass-model-viewer', points))} |`,
  );
});
