/* global Plotly, STILL */
import { glScene, plotly } from '../pages.js';
import { beside } from './beside.js';

const EYE = [2, 1.5, 2];
const axes = (content, ranges = 'x="-3 3" y="-3 3" z="-3 3"') => `<gl-axes ${ranges}>${content}</gl-axes>`;
const inAxes = (content, ranges) => glScene({ eye: EYE, content: axes(content, ranges) });
const WAVE = 'z = sin(x*y + t)/2';
const DOTS = 'mode="points" vertices="0 0 0" point-size="3" position="x y z"';

function graph(size) {
  const steps = Array.from({ length: size + 1 }, (_, k) => (6 * k) / size - 3);
  return (t) => ({
    type: 'surface',
    x: steps,
    y: steps,
    z: steps.map((y) => steps.map((x) => Math.sin(x * y + t) / 2)),
  });
}

function gyroid(size) {
  const side = size + 1;
  const [x, y, z] = [1, side, side ** 2].map((stride) =>
    Float64Array.from({ length: side ** 3 }, (_, k) => (6 * (Math.floor(k / stride) % side)) / size - 3),
  );
  const { sin, cos } = Math;
  return (t) => ({
    type: 'isosurface',
    x,
    y,
    z,
    value: x.map((_, k) => sin(x[k] + t) * cos(y[k]) + sin(y[k]) * cos(z[k]) + sin(z[k]) * cos(x[k] + t)),
    isomin: 0,
    isomax: 0,
    surface: { count: 1 },
    caps: { x: { show: false }, y: { show: false }, z: { show: false } },
  });
}

/** Plotly reads no CSV, so its page has the least that can read this one. */
async function scatter(size) {
  const [, ...lines] = (await (await fetch(`/files/${size}.csv`)).text()).trim().split('\n');
  const traces = {};
  for (const line of lines) {
    const [kind, x, y, z] = line.split(',');
    traces[kind] ??= {
      type: 'scatter3d',
      mode: 'markers',
      marker: { size: 1.5 },
      name: kind,
      x: [],
      y: [],
      z: [],
    };
    for (const [name, value] of Object.entries({ x, y, z })) traces[kind][name].push(+value);
  }
  // It draws at once, and the probe sees only what is drawn in a frame's callback.
  requestAnimationFrame(() =>
    Plotly.newPlot('plot', Object.values(traces), { margin: { l: 0, r: 0, t: 0, b: 0 } }),
  );
}

/** A still graph, and a camera that circles it. */
function circling(size) {
  const steps = Array.from({ length: size + 1 }, (_, k) => (6 * k) / size - 3);
  const z = steps.map((y) => steps.map((x) => Math.sin(x * y) / 2));
  const frame = (now) => {
    const t = STILL ? 0 : now / 1000;
    requestAnimationFrame(frame);
    Plotly.relayout('plot', { 'scene.camera.eye': { x: 2 * Math.cos(t), y: 2 * Math.sin(t), z: 1 } });
  };
  Plotly.newPlot('plot', [{ type: 'surface', x: steps, y: steps, z }], {
    margin: { l: 0, r: 0, t: 0, b: 0 },
    scene: { zaxis: { range: [-3, 3] } },
  });
  requestAnimationFrame(frame);
}

function field(size) {
  const side = Math.round(Math.cbrt(size));
  const [x, y, z] = [1, side, side ** 2].map((stride) =>
    Array.from({ length: size }, (_, k) => (5 * (Math.floor(k / stride) % side)) / (side - 1) - 2.5),
  );
  const wave = (list, t) => list.map((part) => Math.sin(part + t));
  return (t) => ({ type: 'cone', x, y, z, u: wave(y, t), v: wave(z, t), w: wave(x, t), showscale: false });
}

function arrows(size) {
  const side = Math.round(Math.cbrt(size));
  const [x, y, z] = ['a', 'b', 'c'].map((index) => `(5*${index}/${side - 1} - 2.5)`);
  return `<gl-arrow count="${side} ${side} ${side}" index="a b c" from="${x}, ${y}, ${z}"
    to="${x} + sin(${y} + t)/3, ${y} + sin(${z} + t)/3, ${z} + sin(${x} + t)/3"></gl-arrow>`;
}

function curves(size) {
  const x = Array.from({ length: 129 }, (_, k) => (6 * k) / 128 - 3);
  return (t) =>
    Array.from({ length: size }, (_, k) => ({
      type: 'scatter3d',
      mode: 'lines',
      showlegend: false,
      x,
      y: x.map(() => (6 * k) / size - 3),
      z: x.map((u) => Math.sin((u * k) / size + t)),
    }));
}

/** A cloud of points that drifts, as columns. */
function cloud(size) {
  const column = (rate, t) =>
    Float64Array.from({ length: size }, (_, k) => 2 * Math.sin(k * rate) + Math.sin(t + k));
  return (t) => ({ x: column(1.1, t), y: column(2.3, t), z: column(3.7, t) });
}

/** `ours` gives the content of the axes, or the options of `glScene`. `theirs` are the options of `plotly`. */
function plot(name, sizes, ours, theirs, vertices) {
  const each = beside(`plot: ${name}`, sizes, (n) => (ours(n).trim ? axes(ours(n)) : ours(n)), undefined, {
    eye: () => EYE,
    vertices,
  });
  if (theirs) each.pages.Plotly = (n) => plotly(theirs, n);
  return each;
}

const graphWith = (attributes) => (n) =>
  `<gl-mesh equation="${WAVE}" segments="${n}" ${attributes}></gl-mesh>`;

const moving = (name, size, vertices, equation, traceOf) => ({
  name,
  sizes: [size],
  figures: ['frame', 'cpu', 'fps'],
  vertices: () => vertices,
  pages: {
    'gl-scene': () => inAxes(`<gl-mesh equation="${equation}" segments="${size}"></gl-mesh>`),
    Plotly: () => plotly({ traceOf }, size),
  },
});

const table = (name, sizes, peers) => ({
  name,
  sizes,
  figures: ['firstFrame', 'longestTask', 'memory'],
  frames: false,
  vertices: (rows) => rows,
  files: (rows) => [`${rows}.csv`],
  pages: {
    'gl-scene': (rows) =>
      inAxes(`<gl-mesh data="/files/${rows}.csv" ${DOTS} color="palette(kind)"></gl-mesh>`, ''),
    ...peers,
  },
});

export const plots = [
  moving('plot: a moving graph', 128, 128 * 128 * 6, WAVE, graph),
  moving(
    'plot: a moving implicit surface',
    48,
    40_000,
    'sin(x + t)cos(y) + sin(y)cos(z) + sin(z)cos(x + t) = 0',
    gyroid,
  ),
  plot(
    'contours on a moving graph',
    [64, 200],
    graphWith('show="contours"'),
    {
      traceOf: `(size) => { const at = (${graph})(size); return (t) => ({ ...at(t), contours: { z: { show: true } } }); }`,
    },
    (n) => n * n * 6,
  ),
  plot('a region of a moving graph', [64, 200], graphWith('where="x^2 + y^2 < 8"')),
  plot('a moving graph in fitted axes', [64, 200], (n) => ({ content: axes(graphWith('')(n), '') })),
  plot(
    'axes while the camera turns',
    [64, 200],
    (n) => ({
      eye: ['2.5*cos(t)', 1.5, '2.5*sin(t)'],
      content: axes(`<gl-mesh equation="z = sin(x*y)/2" segments="${n}"></gl-mesh>`),
    }),
    { script: circling },
    (n) => n * n * 6,
  ),
  plot('a vector field', [512, 4913], arrows, { traceOf: field }, (n) => n * 12),
  plot(
    'a family of curves',
    [10, 100],
    (n) =>
      `<gl-mesh count="${n}" index="k" curve="u, 6*k/n - 3, sin(u*k/n + t)" u="-3 3" segments="128" color="palette(k)"></gl-mesh>`,
    { traceOf: curves },
    (n) => n * 128,
  ),
  plot('a dragged handle', [64, 200], (n) => ({
    content: axes(`<gl-mesh id="graph" equation="z = sin(x*y)/2" segments="${n}"></gl-mesh>
      <gl-handle name="P" value="0 0" on="graph" label="P"></gl-handle>
      <gl-mesh equation="z = P.z + cos(P.x*P.y)/2*(P.y*(x - P.x) + P.x*(y - P.y))" where="length(x - P.x, y - P.y) < 1" color="gold"></gl-mesh>`),
    script: () => {
      let target;
      const send = (type, t) =>
        target?.dispatchEvent(
          new PointerEvent(type, {
            pointerId: 1,
            isPrimary: true,
            buttons: 1,
            clientX: 240 + 40 * Math.sin(t),
            clientY: 180,
          }),
        );
      return (t) => {
        if (target) return send('pointermove', t);
        target =
          window.probe.firstFrame &&
          document.querySelector('gl-handle').shadowRoot.querySelector('[part=target]');
        if (target) send('pointerdown', t);
      };
    },
  })),
  plot(
    'set the data',
    [2000, 20_000],
    () => ({
      content: axes(`<gl-mesh ${DOTS}></gl-mesh>`),
      script: `(size) => { const at = (${cloud})(size); return (t) => (document.querySelector('gl-mesh').data = at(t)); }`,
    }),
    {
      traceOf: `(size) => { const at = (${cloud})(size); return (t) => ({ type: 'scatter3d', mode: 'markers', marker: { size: 1.5 }, ...at(t) }); }`,
    },
    (n) => n,
  ),
  table('plot: rows of a CSV', [2000, 20_000, 100_000], {
    Plotly: (rows) => plotly({ script: scatter }, rows),
  }),
];
