import { fault, isFault } from '../problems/fault.js';
import { PRIMITIVES, TRANSFORM } from '../scene/dirty.js';
import { checkRoom, setCharge } from '../scene/limits.js';
import type { Material } from '../scene/material.js';
import type { MeshNode } from '../scene/nodes.js';
import { OwnOrShared } from '../scene/own-or-shared.js';
import type { GeometrySource, Primitive } from '../scene/primitives.js';
import { USES_SURFACE } from '../values/value.js';
import { costOf } from './cost.js';
import { PlotGeometry } from './plot-geometry.js';
import { withoutPoles } from './poles.js';
import { formOf, specOf, type PlotSpec } from './spec.js';

const plots = new OwnOrShared<PlotGeometry>();

/** What each mesh's primitives were made from. */
const builtFrom = new WeakMap<MeshNode, PlotGeometry>();

/** Meshes with equal formulas share one plot, and one draw call. It throws before any work that has no room. */
function plotFor(mesh: MeshNode, spec: PlotSpec): PlotGeometry {
  const { totals } = mesh.scene!.batches;
  const { vertices, steps, triangles, lines } = costOf(spec);
  const plot = plots.get(mesh, {
    form: formOf(spec),
    key: () => spec.key,
    make() {
      checkRoom(totals, { vertices, steps });
      return new PlotGeometry(spec);
    },
    rewrite: (own) => own.follow(spec),
  });
  setCharge(mesh, { key: plot, vertices, steps });
  checkRoom(totals, { triangles: triangles * mesh.count, lines: lines * mesh.count });
  return plot;
}

function flagFaults(mesh: MeshNode, { spec, geometry }: PlotGeometry): void {
  const { name, point, relations, box, moves, where } = spec;
  // What time or a reader can fill again is rightly empty for now.
  const staysEmpty = !geometry.indices!.length && !moves && !where;
  if (name === 'equation') {
    if (staysEmpty && !mesh.values.equation!.isLive)
      mesh.flag('equation points', fault('no-solutions', relations.length, box));
  } else {
    const fixed = !(point!.uses! & USES_SURFACE);
    if (fixed || staysEmpty) mesh.flag(`${name} points`, fault('empty-plot', name, fixed));
  }
}

function build(mesh: MeshNode, material: Material): Primitive[] {
  const plot = plotFor(mesh, specOf(mesh));
  plot.update(mesh);
  builtFrom.set(mesh, plot);
  flagFaults(mesh, plot);
  const { geometry, rulings, local } = plot;
  const primitives: Primitive[] = geometry.indices!.length ? [{ geometry, material, local }] : [];
  if (rulings)
    primitives.push({
      geometry: rulings,
      material: { ...material, textures: [], castsShadow: false, shading: 'unlit' },
      local,
      defaults: { lineWidth: [1], color: geometry.colors ? undefined : mesh.values.color },
    });
  return primitives;
}

function refresh(mesh: MeshNode): number {
  const plot = builtFrom.get(mesh);
  try {
    const spec = specOf(mesh);
    if (plot?.spec.key !== spec.key || formOf(plot.spec) !== formOf(spec)) return PRIMITIVES;
    plot.update(mesh);
  } catch (thrown) {
    // Building is where a fault is reported.
    if (isFault(thrown)) return PRIMITIVES;
    throw thrown;
  }
  const [built, rulings] = mesh.primitives;
  if (plot.geometry !== built?.geometry || plot.rulings !== rulings?.geometry || plot.local !== built.local)
    return PRIMITIVES;
  return plot.spec.moves ? TRANSFORM : 0;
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
