import { fault } from '../problems/fault.js';
import { PRIMITIVES, TRANSFORM } from '../scene/dirty.js';
import { idOf } from '../scene/identity.js';
import type { Material } from '../scene/material.js';
import type { MeshNode } from '../scene/nodes.js';
import { OwnOrShared } from '../scene/own-or-shared.js';
import type { GeometrySource, Primitive } from '../scene/primitives.js';
import { numbers } from '../scene/read.js';
import { MAX_SEGMENTS, segmentsOf } from '../scene/shapes.js';
import { USES_INSTANCE, USES_RANDOM, USES_SURFACE, USES_TIME } from '../values/value.js';
import { Plot, type PlotSpec } from './plot.js';

const SURFACE_SEGMENTS = 64;
const CURVE_SEGMENTS = 256;

const plots = new OwnOrShared<Plot>();

/** What each mesh's primitives were made from. */
const builtFrom = new WeakMap<MeshNode, PlotSpec>();

/** The plot that a mesh's attributes ask for now. Meshes with equal formulas share one, and one draw call. */
function plotOf(mesh: MeshNode): Plot {
  const { surface, curve, color, u, v } = mesh.values;
  const scene = mesh.scene!;
  const [across = surface ? SURFACE_SEGMENTS : CURVE_SEGMENTS, along = across] = segmentsOf(mesh);
  const point = (surface ?? curve)!;
  const tint = color.uses! & USES_SURFACE ? color : undefined;
  const values = [point, tint, u, v];
  const uses = values.reduce((all, value) => all | (value?.uses ?? 0), 0);
  const spec: PlotSpec = {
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
  };
  const plot = plots.get(mesh, {
    form: `${spec.across} ${spec.along} ${spec.leftHanded} ${!tint}`,
    key: () => spec.key,
    make: () => new Plot(spec),
    rewrite: (own) => own.follow(spec),
  });
  plot.update(mesh);
  return plot;
}

function build(mesh: MeshNode, material: Material): Primitive[] {
  const { geometry, spec } = plotOf(mesh);
  builtFrom.set(mesh, spec);
  const name = spec.along ? 'surface' : 'curve';
  const fixed = !(spec.point.uses! & USES_SURFACE);
  const empty = !geometry.indices!.length;
  if (fixed || (empty && !spec.moves)) mesh.flag(`${name} points`, fault('empty-plot', name, fixed));
  if (spec.color?.uses! & USES_INSTANCE) mesh.flag('color copies', fault('plot-color-copies'));

  return empty ? [] : [{ geometry, material }];
}

function refresh(mesh: MeshNode): number {
  if (numbers(mesh, 'segments')?.some((count) => count > MAX_SEGMENTS)) return PRIMITIVES;
  const { geometry, spec } = plotOf(mesh);
  const changed = geometry !== mesh.primitives[0]?.geometry || spec !== builtFrom.get(mesh);
  return changed ? PRIMITIVES : spec.moves ? TRANSFORM : 0;
}

export default { build, refresh, release: (mesh) => plots.release(mesh) } satisfies GeometrySource;
