import { fault } from '../problems/fault.js';
import { axesOf } from '../scene/axes-node.js';
import { idOf } from '../scene/identity.js';
import { hasShader, type MeshNode } from '../scene/nodes.js';
import { isSet, numbers } from '../scene/read.js';
import { segmentsOf } from '../scene/shapes.js';
import type { Relation } from '../values/equation.js';
import {
  USES_INSTANCE,
  USES_RANDOM,
  USES_SURFACE,
  USES_TIME,
  usesOf,
  type Numeric,
} from '../values/value.js';
import { mayBreak } from './breaks.js';
import type { Grid } from './grid.js';
import { MAX_CELLS } from './march.js';

const SURFACE_SEGMENTS = 64;
const CURVE_SEGMENTS = 256;
const IMPLICIT_CELLS = 48;
/** Any number of cells gives a plane exactly. */
const PLANE_CELLS = 4;
const DEFAULT_RANGE = [-2, 2];

/** What a surface, curve or equation is made from. A `curve` has no segments `along` v. */
export interface PlotSpec extends Grid {
  name: 'surface' | 'curve' | 'equation';
  /** Equal where the shapes are, given equal grids. */
  shapeKey: string;
  /** Equal where all else is too. */
  key: string;
  /** Of `u` and `v`. An implicit surface has none, and `across` cells a side. */
  point?: Numeric;
  /** The first is the one whose surface is made. */
  relations: Relation[];
  /** The ranges of x, y and z for an equation. */
  box: number[][];
  /** The ranges that the axes around it show. */
  shownRanges?: number[][];
  where?: Numeric;
  isCurve: boolean;
  radius?: Numeric;
  /** Set where it differs from point to point. */
  color?: Numeric | 'height';
  lines: ('grid' | 'contours')[];
  /** The axis whose levels contours follow. */
  upAxis: number;
  moves: boolean;
  leftHanded: boolean;
  /** Whether its points must stay as they are written, for an author's shader. */
  asWritten: boolean;
}

/** A graph has no bounds along its solved axis. Of two equations, it serves only where the other sets none either. */
function arrange(relations: Relation[]): { relations: Relation[]; point?: Numeric } {
  for (const order of [relations, [...relations].reverse()]) {
    const [{ solved }, other] = order;
    if (solved && (!other?.mentions[solved.axis] || other.solved?.axis === solved.axis))
      return { relations: order, point: solved.point };
  }
  return { relations };
}

const isPlane = ({ hasOneSlope, field }: Relation): boolean => hasOneSlope && !mayBreak(field);

function upAxisOf({ scene }: MeshNode): number {
  const up = numbers(scene!.root!, 'up').map(Math.abs);
  return up.indexOf(Math.max(...up));
}

const keyOfValues = (values: unknown[]): string =>
  values.map((value) => (usesOf(value) ? `#${idOf(value as object)}` : value)).join('|');

/** What a mesh's attributes ask for now. It throws for too many segments. */
export function specOf(mesh: MeshNode): PlotSpec {
  const { surface, curve, u, v, show } = mesh.values;
  const scene = mesh.scene!;
  const name = surface ? 'surface' : curve ? 'curve' : 'equation';
  const formula = mesh.values[name]!;
  const { relations, point } =
    'relations' in formula ? arrange(formula.relations) : { relations: [], point: formula };

  const axes = axesOf(mesh);
  const ranges = axes?.ranges;
  const box = [0, 1, 2].map((axis) => ranges?.[axis] ?? DEFAULT_RANGE);
  const isCurve = name === 'curve' || relations.length > 1;
  const where = mesh.values.where ?? undefined;
  const radius = (isCurve && !mesh.stretch && mesh.values.radius) || undefined;
  const byHeight = axes && relations.length === 1 && !isSet(mesh, 'color') && !mesh.children?.size;
  const color = byHeight ? 'height' : mesh.values.color.uses! & USES_SURFACE ? mesh.values.color : undefined;
  const lines = (['grid', 'contours'] as const).filter((kind) => !isCurve && show?.includes(kind));
  const upAxis = relations[0]?.solved?.axis ?? (axes || relations.length ? 2 : upAxisOf(mesh));
  const shownRanges = byHeight || radius || lines.length ? axes?.shownRanges : undefined;

  const isFlat = !point && !where && !color && !hasShader(mesh) && relations.every(isPlane);
  const usual =
    name === 'curve' ? CURVE_SEGMENTS : point ? SURFACE_SEGMENTS : isFlat ? PLANE_CELLS : IMPLICIT_CELLS;
  const [across = usual, along = across] = segmentsOf(mesh).map((count) => Math.max(1, count));
  if (!point && Math.max(across, along) > MAX_CELLS) throw fault('limit', MAX_CELLS, 'cells a side');

  const shaping = relations.length ? [formula, where, box] : [formula, where, u, v];
  const uses = [...shaping, color, radius].reduce((all: number, value) => all | usesOf(value), 0);
  const shapeKey = keyOfValues([
    ...shaping,
    uses & USES_TIME && idOf(scene),
    uses & USES_RANDOM && scene.seedOf(mesh),
    uses & USES_INSTANCE && idOf(mesh.copies!),
  ]);
  return {
    name,
    shapeKey,
    key: keyOfValues([shapeKey, color, radius, lines, lines.length && upAxis, shownRanges]),
    point,
    relations,
    box,
    shownRanges,
    where,
    isCurve,
    radius,
    color,
    lines,
    upAxis,
    moves: !!(uses & USES_TIME),
    across: point ? across : Math.max(across, along),
    along: name === 'curve' ? 0 : along,
    leftHanded: scene.leftHanded,
    asWritten: hasShader(mesh),
  };
}

/** Equal where one plot can be rewritten into the other. */
export const formOf = (spec: PlotSpec): string =>
  `${[spec.across, spec.along, !spec.point, spec.leftHanded, !spec.color, spec.asWritten]}`;

/** The ranges of a plot's `u` and `v`. */
export function rangesOf(mesh: MeshNode, { relations, box }: PlotSpec): number[][] {
  const axis = relations[0]?.solved?.axis;
  return axis === undefined
    ? [numbers(mesh, 'u'), numbers(mesh, 'v')]
    : [box[(axis + 1) % 3], box[(axis + 2) % 3]];
}
