/* global EffectComposer, LineMaterial, LineSegments2, LineSegmentsGeometry, OutputPass, RenderPass, THREE, UnrealBloomPass */
import { terrainVertices } from '../files.js';
import { eyeFor } from '../layout.js';
import { repeat } from '../pages.js';
import { beside, cubes, TURN } from './beside.js';
import { addCubes, addon } from './three-parts.js';

// Lines, points, the floor's shadow, post effects, own shaders and views.

const NEAR = () => [0, 0, 4];

/** The ends of short strokes on a ball. It also runs in the pages. */
function strokes(count) {
  return Array.from({ length: count * 2 }, (_, k) => {
    const [turn, y] = [(k >> 1) * 2.4 + (k % 2) * 0.05, (2 * (k >> 1)) / count - 1];
    return [Math.cos(turn) * Math.sqrt(1 - y * y), y, Math.sin(turn) * Math.sqrt(1 - y * y)].map(
      (part) => +part.toFixed(4),
    );
  }).flat();
}

const STRIPES =
  'void main() { gl_FragColor = vec4(tint * (0.6 + 0.4 * sin(20.0 * vPosition.y + time)), 1.0); }';
const FRAGMENT = `uniform float time; uniform vec3 tint; varying vec3 vPosition; ${STRIPES}`;

export const looks = [
  beside(
    'wide lines',
    [5000, 50_000],
    (n) => `<gl-mesh mode="lines" line-width="3" ${TURN} vertices="${strokes(n).join(' ')}"></gl-mesh>`,
    ({ scene, size }) => {
      const lines = new LineSegments2(
        new LineSegmentsGeometry().setPositions(strokes(size)),
        new LineMaterial({ color: 0x8fa8c8, linewidth: 3 }),
      );
      scene.add(lines);
      return (t) => (lines.rotation.y = (t * Math.PI) / 6);
    },
    {
      eye: NEAR,
      data: strokes,
      imports: ['LineSegments2', 'LineSegmentsGeometry', 'LineMaterial']
        .map((name) => addon(name, 'lines'))
        .join(''),
    },
  ),
  beside(
    'wide points',
    [10_000, 100_000],
    (n) => `<gl-mesh mode="points" point-size="3" ${TURN} vertices="${strokes(n / 2).join(' ')}"></gl-mesh>`,
    ({ scene, size }) => {
      const geometry = new THREE.BufferGeometry().setAttribute(
        'position',
        new THREE.Float32BufferAttribute(strokes(size / 2), 3),
      );
      const points = new THREE.Points(
        geometry,
        new THREE.PointsMaterial({ color: 0x8fa8c8, size: 3, sizeAttenuation: false }),
      );
      scene.add(points);
      return (t) => (points.rotation.y = (t * Math.PI) / 6);
    },
    { eye: NEAR, data: strokes },
  ),
  beside(
    'the floor’s shadow of a moving model',
    [10_000, 100_000],
    (n) => ({
      content: `<gl-mesh src="/files/${n}.glb" rotation="-60 0 30*t"></gl-mesh>`,
      attributes: 'show="shadow"',
    }),
    undefined,
    { eye: () => [0, 2, 4], files: (n) => [`${n}.glb`], vertices: terrainVertices },
  ),
  beside(
    'bloom',
    [100, 1000],
    (n) => ({ content: cubes(n), attributes: 'effects="bloom"' }),
    (stage) => {
      const { scene, camera, renderer } = stage;
      const composer = new EffectComposer(renderer, new THREE.WebGLRenderTarget(480, 360, { samples: 4 }));
      const bloom = new UnrealBloomPass(new THREE.Vector2(480, 360), 0.08, 0, 0.32);
      for (const pass of [new RenderPass(scene, camera), bloom, new OutputPass()]) composer.addPass(pass);
      const { turn } = addCubes(stage);
      return (t) => {
        turn(t);
        composer.render();
      };
    },
    {
      rendersItself: true,
      imports: ['EffectComposer', 'RenderPass', 'UnrealBloomPass', 'OutputPass']
        .map((name) => addon(name, 'postprocessing'))
        .join(''),
    },
  ),
  beside(
    'an own shader on every tag',
    [50, 500],
    (n) =>
      `<script id="stripes" type="x-shader/x-fragment">${FRAGMENT}</script>${cubes(n, undefined, (k) => `<gl-shader fragment="#stripes" tint="1 ${k / n} 0.5"></gl-shader>`)}`,
    (stage) => {
      const time = { value: 0 };
      const vertexShader =
        'varying vec3 vPosition; void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(vPosition = position, 1.0); }';
      const material = (k) =>
        new THREE.ShaderMaterial({
          vertexShader,
          fragmentShader: FRAGMENT,
          uniforms: { time, tint: { value: [1, k / stage.size, 0.5] } },
        });
      const { turn } = addCubes(stage, { material });
      return (t) => turn((time.value = t));
    },
    { data: `const FRAGMENT = '${FRAGMENT}';` },
  ),
  beside(
    'views of one scene',
    [2, 20],
    (n) =>
      cubes(100) +
      repeat(
        n,
        (k) =>
          `<gl-view width="120" height="90" style="position:fixed;left:${480 + (k % 4) * 120}px;top:${(k >> 2) * 90}px" eye="${k} 5 20"></gl-view>`,
      ),
    undefined,
    { eye: () => eyeFor(100) },
  ),
];
