/* global Plotly */
import { glScene, plotly } from '../pages.js';

const EYE = [2, 1.5, 2];
const inAxes = (content, ranges = 'x="-3 3" y="-3 3" z="-3 3"') =>
  glScene({ eye: EYE, content: `<gl-axes ${ranges}>${content}</gl-axes>` });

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
  Plotly.newPlot('plot', Object.values(traces), { margin: { l: 0, r: 0, t: 0, b: 0 } });
}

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
      inAxes(
        `<gl-mesh data="/files/${rows}.csv" mode="points" vertices="0 0 0" point-size="3" position="x y z" color="palette(kind)"></gl-mesh>`,
        '',
      ),
    ...peers,
  },
});

export const plots = [
  moving('plot: a moving graph', 128, 128 * 128 * 6, 'z = sin(x*y + t)/2', graph),
  moving(
    'plot: a moving implicit surface',
    48,
    40_000,
    'sin(x + t)cos(y) + sin(y)cos(z) + sin(z)cos(x + t) = 0',
    gyroid,
  ),
  table('plot: rows of a CSV', [2000, 20_000], { Plotly: (rows) => plotly({ script: scatter }, rows) }),
  // On a software rasteriser Plotly shows no picture of so many within two minutes.
  table('plot: many rows of a CSV', [100_000]),
];
