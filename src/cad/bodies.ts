import { tagOf } from '../elements/element.js';
import { openWorker } from '../formats/worker/open.js';
import { primitiveCount, TRIANGLES, type Geometry } from '../geometry/geometry.js';
import { triangleIndices } from '../geometry/primitives.js';
import { boundsOf, type Bounds } from '../math/bounds.js';
import { asFault, type Fault } from '../problems/fault.js';
import { REDRAW } from '../scene/dirty.js';
import { groupBy } from '../scene/group-by.js';
import { idOf } from '../scene/identity.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import startWorker from './connectivity-worker.ts?worker';
import { connectivityOf, type TriangleSoup, type Connectivity } from './connectivity.js';

/** Primitives that have the same matrices. A solid with several materials is closed only as a whole. */
export interface Body {
  parts: Primitive[];
  bounds: Bounds;
  connectivity: Connectivity;
}

/** What is known of the geometries of a body. Equal bodies share it. */
interface Analysis {
  version?: string;
  connectivity?: Connectivity;
  failure?: Fault;
  /** Set while a worker has it. */
  waiting?: Set<MeshNode>;
  work?: Promise<unknown>;
}

/** More triangles than this at once would hold up the page. */
const HEAVY = 50_000;

const analyses = new WeakMap<Geometry, Map<string, Analysis>>();
/** The meshes that have been analysed before. */
const seen = new WeakSet<MeshNode>();

const triangleCount = (parts: Primitive[]): number =>
  parts.reduce((sum, { geometry }) => sum + primitiveCount(geometry), 0);

const boundsAround = (parts: Primitive[]): Bounds =>
  parts[1]
    ? boundsOf(parts.flatMap(({ geometry: { bounds } }) => [...bounds.min, ...bounds.max]))
    : parts[0].geometry.bounds;

const isSmooth = ({ geometry, material }: Primitive): boolean =>
  !!geometry.normals && material.shading !== 'flat';

function soupOf(primitives: Primitive[]): TriangleSoup {
  const length = primitives.reduce((sum, { geometry }) => sum + geometry.positions.length, 0);
  const positions = new Float32Array(length);
  const normals = primitives.some(isSmooth) ? new Float32Array(length) : undefined;
  const parts = new Uint32Array(triangleCount(primitives));
  const triangles = new Uint32Array(parts.length * 3);
  let [vertex, corner] = [0, 0];
  primitives.forEach((primitive, part) => {
    const { geometry, posed } = primitive;
    const indices = triangleIndices(geometry);
    positions.set(posed?.() ?? geometry.positions, vertex * 3);
    if (isSmooth(primitive)) normals!.set(geometry.normals!, vertex * 3);
    parts.fill(part, corner / 3, (corner + indices.length) / 3);
    for (let k = 0; k < indices.length; k++) triangles[corner++] = indices[k] + vertex;
    vertex += geometry.positions.length / 3;
  });
  const { min, max } = boundsAround(primitives);
  return { positions, normals, triangles, parts, size: Math.max(...max.map((most, k) => most - min[k])) };
}

/** The primitives of each body. */
function groupsOf({ primitives }: MeshNode): Primitive[][] {
  // Where an author's shader puts the vertices cannot be known.
  const surfaces = primitives.filter(
    ({ geometry, material }) => geometry.mode >= TRIANGLES && !material.customShader?.movesVertices,
  );
  const groups = groupBy(
    surfaces,
    ({ local, range }) => `${idOf(range!.mesh)} ${local && (local.uses === undefined ? local : idOf(local))}`,
  );
  return [...groups.values()];
}

function analysisOf(parts: Primitive[]): Analysis {
  const [{ geometry }] = parts;
  if (!analyses.has(geometry)) analyses.set(geometry, new Map());
  const byParts = analyses.get(geometry)!;
  const key = `${parts.map((part) => [idOf(part.material.deformation ?? part.geometry), isSmooth(part)])}`;
  if (!byParts.has(key)) byParts.set(key, {});
  return byParts.get(key)!;
}

const versionOf = (parts: Primitive[]): string =>
  `${parts.map(({ geometry, material }) => [geometry.version, material.deformation?.pose.version])}`;

/** Where the page allows no worker, it is done on this thread after all. */
async function analyseOffThread(soups: TriangleSoup[]): Promise<Connectivity[]> {
  const done = new AbortController();
  try {
    const call = await openWorker(startWorker, {}, done.signal).catch(() => undefined);
    return call ? await call<Connectivity[]>('analyse', soups) : soups.map(connectivityOf);
  } finally {
    done.abort();
  }
}

function startWork(stale: Map<Analysis, Primitive[]>): void {
  const work = analyseOffThread([...stale.values()].map(soupOf)).then(
    (found) => [...stale.keys()].forEach((analysis, k) => (analysis.connectivity = found[k])),
    (thrown) => [...stale.keys()].forEach((analysis) => (analysis.failure = asFault(thrown))),
  );
  for (const analysis of stale.keys()) {
    analysis.waiting = new Set();
    analysis.work = work.then(() => {
      for (const mesh of analysis.waiting!) mesh.markDirty(REDRAW);
      analysis.waiting = undefined;
    });
  }
}

/**
 * The bodies of a mesh as they are now. Those that a worker still has are left out, and the mesh is drawn again later.
 * Those that it failed on are left out too, and `failure` says why.
 */
export function bodiesOf(mesh: MeshNode): { bodies: Body[]; failure?: Fault } {
  const groups = groupsOf(mesh).map((parts) => ({ parts, analysis: analysisOf(parts) }));
  const stale = new Map<Analysis, Primitive[]>();
  // What changes all the time could never wait for a worker.
  let changes = seen.has(mesh) && !mesh.values.src;
  for (const { parts, analysis } of groups) {
    const version = versionOf(parts);
    if (analysis.waiting || analysis.version === version) continue;
    changes ||= !!analysis.connectivity;
    analysis.version = version;
    analysis.failure = undefined;
    stale.set(analysis, parts);
  }
  if (!changes && triangleCount([...stale.values()].flat()) > HEAVY) startWork(stale);
  else for (const [analysis, parts] of stale) analysis.connectivity = connectivityOf(soupOf(parts));
  if (groups.length) seen.add(mesh);

  const { owner } = tagOf(mesh)!;
  const bodies = groups.flatMap(({ parts, analysis: { connectivity, waiting, work } }) => {
    if (waiting?.add(mesh)) owner.wait(work!);
    return connectivity ? { parts, connectivity, bounds: boundsAround(parts) } : [];
  });
  return { bodies, failure: groups.find(({ analysis }) => analysis.failure)?.analysis.failure };
}
