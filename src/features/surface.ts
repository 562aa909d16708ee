import type { GlElement } from '../elements/element.js';
import { fault } from '../problems/fault.js';
import type { Part } from '../scene/batch.js';
import type { Material } from '../scene/material.js';
import { PARTS, PICTURE, PLACE, type SceneNode } from '../scene/node.js';
import { geometrySources, MAX_SEGMENTS, segmentsOf } from '../scene/parts.js';
import { numbers } from '../scene/read.js';
import { idOf, shared } from '../scene/shared.js';
import { USES_COPY, USES_RANDOM, USES_SURFACE, USES_TIME, type Numeric } from '../values/value.js';
import './lines.js';
import { Plot, type Recipe } from './surface/plot.js';
import './steady.js';

const SURFACE_SEGMENTS = 64;
const CURVE_SEGMENTS = 256;

/** Holds each mesh's plot, which `shared` alone would let go. */
const plots = new WeakMap<SceneNode, Plot>();

/** The plot that a mesh's attributes ask for now. Meshes with equal formulas share one, and one draw call. */
function plotOf(node: SceneNode): Plot {
  const { surface, curve, color, u, v } = node.values as Record<string, Numeric>;
  const content = node.content!;
  const [across = surface ? SURFACE_SEGMENTS : CURVE_SEGMENTS, along = across] = segmentsOf(node);
  const recipe: Recipe = {
    point: surface ?? curve,
    color: color.uses! & USES_SURFACE ? color : undefined,
    across: Math.max(1, across),
    along: surface ? Math.max(1, along) : 0,
    leftHanded: content.leftHanded,
  };
  const values = [recipe.point, recipe.color, u, v];
  const uses = values.reduce((all, value) => all | (value?.uses ?? 0), 0);
  const key = [
    ...values.map((value) => (value?.uses ? `#${idOf(value)}` : value)),
    recipe.across,
    recipe.along,
    recipe.leftHanded,
    uses & USES_TIME && idOf(content),
    uses & USES_RANDOM && content.seedOf(node),
  ].join('|');
  const plot = shared(`plot ${key}`, () => new Plot(recipe, !!(uses & USES_TIME)));
  plots.set(node, plot);
  plot.update(node);
  return plot;
}

function build(node: SceneNode, material: Material): Part[] {
  const { geometry, recipe, moves } = plotOf(node);
  const content = node.content!;
  const name = recipe.along ? 'surface' : 'curve';
  const fixed = !(recipe.point.uses! & USES_SURFACE);
  const empty = !geometry.indices!.length;
  if (fixed || (empty && !moves)) content.flag(node, `${name} points`, fault('empty-plot', name, fixed));
  if (recipe.color?.uses! & USES_COPY) content.flag(node, 'color copies', fault('plot-color-copies'));
  material.side ??= 'both';
  return empty ? [] : [{ geometry, material }];
}

geometrySources.surface = geometrySources.curve = build;

export function attach({ node }: GlElement): void {
  const earlier = node.onRefresh;
  node.onRefresh = (dirty) => {
    const stale = earlier?.(dirty) ?? 0;
    const { src, vertices, surface, curve } = node.values;
    const plotted = src === undefined && vertices === undefined && (surface === undefined ? curve : surface);
    if (!plotted) {
      // The mesh goes back to its shape, or to nothing if its formula has gone bad.
      plots.delete(node);
      return stale | (src === undefined && vertices === undefined && dirty & PICTURE ? PARTS : 0);
    }
    if (dirty & PARTS || !node.shown || numbers(node, 'segments')?.some((count) => count > MAX_SEGMENTS))
      return stale;
    const plot = plotOf(node);
    return stale | (plot.geometry !== node.parts[0]?.geometry ? PARTS : plot.moves ? PLACE : 0);
  };
  node.touch(PARTS);
}
