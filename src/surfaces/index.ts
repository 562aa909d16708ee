import { fault } from '../problems/fault.js';
import { PRIMITIVES, TRANSFORM } from '../scene/dirty.js';
import { idOf } from '../scene/identity.js';
import { checkRoom, setCharge } from '../scene/limits.js';
import type { Material } from '../scene/material.js';
import { hasShader, type MeshNode } from '../scene/nodes.js';
import { OwnOrShared } from '../scene/own-or-shared.js';
import type { GeometrySource, Primitive } from '../scene/primitives.js';
import { numbers } from '../scene/read.js';
import { MAX_SEGMENTS, segmentsOf } from '../scene/shapes.js';
import { stepsOf, USES_INSTANCE, USES_RANDOM, USES_SURFACE, USES_TIME } from '../values/value.js';
import { Plot, type PlotSpec } from './plot.js';
import { withoutPoles } from './poles.js';

const SURFACE_SEGMENTS = 64;
const CURVE_SEGMENTS = 256;
/** What a moving point takes in each frame apart from its formulas, mostly for its normal. */
const STEPS_PER_MOVING_POINT = 16;

const plots = new OwnOrShared<Plot>();

/** What each mesh's primitives were made from. */
const builtFrom = new WeakMap<MeshNode, Plot>();

/** What a mesh's attributes ask for now. */
function specOf(mesh: MeshNode): PlotSpec {
  const { surface, curve, color, u, v } = mesh.values;
  const scene = mesh.scene!;
  const [across = surface ? SURFACE_SEGMENTS : CURVE_SEGMENTS, along = across] = segmentsOf(mesh);
  const point = (surface ?? curve)!;
  const tint = color.uses! & USES_SURFACE ? color : undefined;
  const values = [point, tint, u, v];
  const uses = values.reduce((all, value) => all | (value?.uses ?? 0), 0);
  return {
    key: [
      ...values.map((value) => (value?.uses ? `#${idOf(value)}` : value)),
      uses & USES_TIME && idOf(scene),
      uses & USES_RANDOM && scene.seedOf(mesh),
    ].join('|'),
    point,
    color: tint,
    moves: !!(uses & USES_TIME),
    across: Math.max(1, across),
    along: surface ? Math.max(1, along) : 0,
    leftHanded: scene.leftHanded,
    asWritten: hasShader(mesh),
  };
}

const formOf = ({ across, along, leftHanded, color, asWritten }: PlotSpec): string =>
  `${across} ${along} ${leftHanded} ${!color} ${asWritten}`;

/** Meshes with equal formulas share one plot, and one draw call. It throws before any work that has no room. */
function plotFor(mesh: MeshNode, spec: PlotSpec): Plot {
  const { across, along, point, color, moves } = spec;
  const { totals } = mesh.scene!.batches;
  const vertices = (across + 1) * (along + 1);
  const steps = vertices * (stepsOf(point) + stepsOf(color) + (moves ? STEPS_PER_MOVING_POINT : 0));
  const plot = plots.get(mesh, {
    form: formOf(spec),
    key: () => spec.key,
    make() {
      checkRoom(totals, { vertices, steps });
      return new Plot(spec);
    },
    rewrite: (own) => own.follow(spec),
  });
  setCharge(mesh, { key: plot, vertices, steps });
  checkRoom(totals, along ? { triangles: 2 * across * along * mesh.count } : { lines: across * mesh.count });
  return plot;
}

function build(mesh: MeshNode, material: Material): Primitive[] {
  const plot = plotFor(mesh, specOf(mesh));
  plot.update(mesh);
  const { geometry, spec, local } = plot;
  builtFrom.set(mesh, plot);
  const name = spec.along ? 'surface' : 'curve';
  const fixed = !(spec.point.uses! & USES_SURFACE);
  const empty = !geometry.indices!.length;
  if (fixed || (empty && !spec.moves)) mesh.flag(`${name} points`, fault('empty-plot', name, fixed));
  if (spec.color?.uses! & USES_INSTANCE) mesh.flag('color copies', fault('plot-color-copies'));

  return empty ? [] : [{ geometry, material, local }];
}

function refresh(mesh: MeshNode): number {
  if (numbers(mesh, 'segments')?.some((count) => count > MAX_SEGMENTS)) return PRIMITIVES;
  const spec = specOf(mesh);
  const plot = builtFrom.get(mesh);
  if (plot?.spec.key !== spec.key || formOf(plot.spec) !== formOf(spec)) return PRIMITIVES;
  plot.update(mesh);
  const [built] = mesh.primitives;
  return plot.geometry !== built?.geometry || plot.local !== built.local
    ? PRIMITIVES
    : spec.moves
      ? TRANSFORM
      : 0;
}

function release(mesh: MeshNode): void {
  plots.release(mesh);
  builtFrom.delete(mesh);
}

export default {
  build,
  refresh,
  bulkOf: (_, mesh) => withoutPoles(mesh, builtFrom.get(mesh)!),
  release,
} satisfies GeometrySource;
