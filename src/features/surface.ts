import type { GlElement } from '../elements/element.js';
import { fault } from '../problems/fault.js';
import type { Part } from '../scene/batch.js';
import type { Material } from '../scene/material.js';
import { PARTS, PICTURE, PLACE, type SceneNode } from '../scene/node.js';
import { geometrySources, MAX_SEGMENTS, segmentsOf } from '../scene/parts.js';
import { numbers } from '../scene/read.js';
import { idOf } from '../scene/shared.js';
import { USES_COPY, USES_RANDOM, USES_SURFACE, USES_TIME, type Numeric } from '../values/value.js';
import './lines.js';
import { ownOrShared } from './own-or-shared.js';
import { Plot, type Recipe } from './surface/plot.js';
import './steady.js';

const SURFACE_SEGMENTS = 64;
const CURVE_SEGMENTS = 256;

const plots = ownOrShared<Plot>('surface', 'curve');
/** What each mesh's parts were made from. */
const builtFrom = new WeakMap<SceneNode, Recipe>();

/** The plot that a mesh's attributes ask for now. Meshes with equal formulas share one, and one draw call. */
function plotOf(node: SceneNode): Plot {
  const { surface, curve, color, u, v } = node.values as Record<string, Numeric>;
  const content = node.content!;
  const [across = surface ? SURFACE_SEGMENTS : CURVE_SEGMENTS, along = across] = segmentsOf(node);
  const point = surface ?? curve;
  const tint = color.uses! & USES_SURFACE ? color : undefined;
  const values = [point, tint, u, v];
  const uses = values.reduce((all, value) => all | (value?.uses ?? 0), 0);
  const recipe: Recipe = {
    key: [
      ...values.map((value) => (value?.uses ? `#${idOf(value)}` : value)),
      uses & USES_TIME && idOf(content),
      uses & USES_RANDOM && content.seedOf(node),
    ].join('|'),
    point,
    color: tint,
    moves: !!(uses & USES_TIME),
    across: Math.max(1, across),
    along: surface ? Math.max(1, along) : 0,
    leftHanded: content.leftHanded,
  };
  const plot = plots(node, {
    form: `${recipe.across} ${recipe.along} ${recipe.leftHanded} ${!tint}`,
    key: () => recipe.key,
    make: () => new Plot(recipe),
    rewrite: (own) => own.follow(recipe),
  });
  plot.update(node);
  return plot;
}

function build(node: SceneNode, material: Material): Part[] {
  const { geometry, recipe } = plotOf(node);
  builtFrom.set(node, recipe);
  const content = node.content!;
  const name = recipe.along ? 'surface' : 'curve';
  const fixed = !(recipe.point.uses! & USES_SURFACE);
  const empty = !geometry.indices!.length;
  if (fixed || (empty && !recipe.moves))
    content.flag(node, `${name} points`, fault('empty-plot', name, fixed));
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
      return stale | (src === undefined && vertices === undefined && dirty & PICTURE ? PARTS : 0);
    }
    if (dirty & PARTS || !node.shown || numbers(node, 'segments')?.some((count) => count > MAX_SEGMENTS))
      return stale;
    const { geometry, recipe } = plotOf(node);
    const changed = geometry !== node.parts[0]?.geometry || recipe !== builtFrom.get(node);
    return stale | (changed ? PARTS : recipe.moves ? PLACE : 0);
  };
  node.touch(PARTS);
}
