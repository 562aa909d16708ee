import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { LAYOUT_SOURCE } from './layout.js';
import { peerScript } from './peers.js';

// Each library's page for a case: the same picture, 480 × 360, antialiased, under one directional and one
// ambient light. With `?still` in its address a page shows time 0, so that the pictures can be compared.

export const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');

const page = (head, body) =>
  `<!doctype html><meta charset="utf-8"><style>body{margin:0;background:#000}</style>
  <script>const STILL = location.search === '?still';
${LAYOUT_SOURCE}</script>${head}<body>${body}`;

/** Calls a case's `step` in each frame, from a loop that is already running when the library asks for its frame. */
const loop = (setUp, size) => `<script>{
  const step = (${setUp})(${size});
  const frame = (now) => { requestAnimationFrame(frame); step(STILL ? 0 : now / 1000); };
  requestAnimationFrame(frame);
}</script>`;

export const LIGHTS =
  '<gl-light intensity="0.8"></gl-light><gl-light type="ambient" intensity="0.2"></gl-light>';

/** `script` is a function of the size that runs in the page, and returns what to do in each frame. */
export function glScene({ eye, content, attributes = '', lights = LIGHTS, body, script }, size) {
  const scene = `<gl-scene width="480" height="360" background="#000" eye="${eye.join(' ')}" ${attributes}>${lights}${content}</gl-scene>`;
  const hold = `<script>if (STILL) for (const scene of document.querySelectorAll('gl-scene')) Object.assign(scene, { paused: true, time: 0 });</script>`;
  return {
    html: page(
      '<script src="/dist/gl-scene.js"></script>',
      (body ?? scene) + hold + (script ? loop(script, size) : ''),
    ),
  };
}

/** `script` fills the scene, and may return what to do in each frame. The bundle is tree-shaken and minified. */
export async function three({ eye, script, imports = '', data, body = '', still, rendersItself }, size) {
  const contents = `
    import * as THREE from 'three';
    ${imports}
    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.setSize(480, 360);
    document.body.prepend(renderer.domElement);
    const scene = new THREE.Scene();
    const camera = new THREE.PerspectiveCamera(45, 4 / 3, ${Math.hypot(...eye) / 50}, ${Math.hypot(...eye) * 50});
    camera.position.set(${eye});
    camera.lookAt(0, 0, 0);
    const sun = new THREE.DirectionalLight(0xffffff, 0.8 * Math.PI);
    sun.position.set(1, 2, 3);
    scene.add(sun, new THREE.AmbientLight(0xffffff, 0.2 * Math.PI));
    const phong = (options) => new THREE.MeshPhongMaterial({ color: 0x8fa8c8, shininess: 32, ...options });
    ${data ?? ''}
    const step = await (${script})({ scene, camera, renderer, sun, phong, size: ${size} });
    const frame = (now) => { step?.(STILL ? 0 : now / 1000); ${rendersItself ? '' : 'renderer.render(scene, camera);'} };
    ${still ? 'requestAnimationFrame(frame)' : 'renderer.setAnimationLoop(frame)'};`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return { html: page('<script type="module" src="script.js"></script>', body), script: outputFiles[0].text };
}

const peerPage = (name, body, type = '') => ({
  html: page(`<script ${type} src="script.js"></script>`, body),
  script: readFileSync(peerScript(name), 'utf8'),
});

export function aFrame({ eye, content, script }, size) {
  const [x, y, z] = eye;
  const degrees = 180 / Math.PI;
  const rotation = [-Math.atan2(y, Math.hypot(x, z)) * degrees, Math.atan2(x, z) * degrees, 0];
  return peerPage(
    'A-Frame',
    `<script>AFRAME.registerComponent('turn', { tick(now) { this.el.object3D.rotation.y = STILL ? 0 : (now / 1000) * Math.PI / 6; } });</script>
    <a-scene embedded style="width:480px;height:360px" renderer="antialias:true" xr-mode-ui="enabled:false" loading-screen="enabled:false" background="color:#000">
    <a-entity camera="fov:45" position="${eye.join(' ')}" rotation="${rotation.join(' ')}"></a-entity>
    <a-light type="directional" position="1 2 3" intensity="${0.8 * Math.PI}"></a-light><a-light type="ambient" intensity="${0.2 * Math.PI}"></a-light>
    ${content}</a-scene>${script ? loop(script, size) : ''}`,
  );
}

export function x3dom({ eye, content, script }, size) {
  return peerPage(
    'X3DOM',
    `<x3d width="480px" height="360px" showProgress="false" style="display:block"><scene>
    <navigationInfo headlight="false"></navigationInfo><viewpoint position="${eye.join(' ')}" fieldOfView="${Math.PI / 4}"></viewpoint>
    <directionalLight direction="-1 -2 -3" intensity="0.8" ambientIntensity="0.2"></directionalLight>
    ${content}</scene></x3d>${script ? loop(script, size) : ''}`,
  );
}

/** `script` fills the scene, and returns what to do in each frame. Light is summed on raw values, as with `gamma="off"`. */
export const babylon = ({ eye, script }, size) =>
  peerPage(
    'Babylon.js',
    `<canvas width="480" height="360"></canvas><script>
    const engine = new BABYLON.Engine(document.querySelector('canvas'), true), scene = new BABYLON.Scene(engine);
    Object.assign(scene, { useRightHandedSystem: true, clearColor: new BABYLON.Color4(0, 0, 0, 1), ambientColor: new BABYLON.Color3(0.2, 0.2, 0.2) });
    const camera = new BABYLON.TargetCamera('', new BABYLON.Vector3(${eye}));
    Object.assign(camera, { fov: Math.PI / 4, minZ: ${Math.hypot(...eye) / 50}, maxZ: ${Math.hypot(...eye) * 50} }).setTarget(BABYLON.Vector3.Zero());
    new BABYLON.DirectionalLight('', new BABYLON.Vector3(-1, -2, -3)).intensity = 0.8;
    const step = (${script})({ scene, size: ${size} });
    engine.runRenderLoop(() => { step(STILL ? 0 : performance.now() / 1000); scene.render(); });</script>`,
  );

/** `traceOf` gives the trace or traces at each time, within ranges of -3 to 3. Or else `script` draws. */
export function plotly({ traceOf, script }, size) {
  const step = `(size) => {
    const traceAt = (${traceOf})(size), range = { range: [-3, 3] };
    const layout = { margin: { l: 0, r: 0, t: 0, b: 0 }, scene: { xaxis: range, yaxis: range, zaxis: range } };
    return (t) => Plotly.react('plot', [traceAt(t)].flat(), layout);
  }`;
  const drawing = script ? `<script>(${script})(${size})</script>` : loop(step, size);
  return peerPage('Plotly', `<div id="plot" style="width:480px;height:360px"></div>${drawing}`);
}

/** It lowers its resolution when frames are slow, unless told not to. */
export const modelViewer = ({ body }) =>
  peerPage(
    'model-viewer',
    `<script>self.ModelViewerElement = { minimumRenderScale: 1 };</script>${body}
    <script type="module">customElements.get('model-viewer').minimumRenderScale = 1; if (STILL) for (const tag of document.querySelectorAll('model-viewer')) tag.rotationPerSecond = '0.001deg';</script>`,
    'type="module"',
  );

/** Not a peer but a floor: the least script that gets a context, links a program and draws the cube's one visible face. */
export function bareWebGl() {
  const script = `const gl = document.querySelector('canvas').getContext('webgl2'), program = gl.createProgram();
    for (const [type, code] of [
      [gl.VERTEX_SHADER, 'void main() { int k = gl_VertexID; gl_Position = vec4((vec2(k % 3 > 0 != k > 2, k % 3 > 1 != k > 2) - .5) * vec2(.724, .966), 0, k < 6); }'],
      [gl.FRAGMENT_SHADER, 'out lowp vec4 pixel; void main() { pixel = vec4(.52, .61, .73, 1); }'],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, '#version 300 es\\n' + code);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    requestAnimationFrame(() => gl.drawArrays(gl.TRIANGLES, 0, 36));`;
  return {
    html: page('', '<canvas width="480" height="360"></canvas><script src="script.js"></script>'),
    script,
  };
}
