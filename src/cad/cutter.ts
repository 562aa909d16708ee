import type { CopyTable } from '../copies/table.js';
import { inverse } from '../math/inverse.js';
import { normalized, planeBefore } from '../math/plane-cuts.js';
import { thickened } from '../math/thickened.js';
import { fault } from '../problems/fault.js';
import type { Cutter, Region } from '../scene/clip.js';
import { outerInstance } from '../scene/copies.js';
import { idOf, shared } from '../scene/identity.js';
import type { Material } from '../scene/material.js';
import { memo } from '../scene/memo.js';
import type { SceneNode } from '../scene/node.js';
import type { GroupNode, MeshNode } from '../scene/nodes.js';
import type { Primitive } from '../scene/primitives.js';
import { evaluateOn, scopeFor } from '../scene/read.js';
import { worldMatrix } from '../scene/transform.js';
import type { Cut } from '../values/equation.js';
import { USES_INSTANCE } from '../values/value.js';

/** One `cut` in one copy of the groups around it. */
interface Site {
  node: SceneNode;
  /** The instance of the node that its formulas see, and that of its parent. */
  instance: number;
  outer: number;
}

/** On one mesh, from all the cuts around it. A shader has room for them. */
const MAX_PLANES = 32;
/** Each takes draw calls of its own. */
const MAX_RUNS = 1000;

const cutOf = ({ values }: SceneNode): Cut | undefined => {
  const { cut } = values as { cut?: Cut | null };
  return cut?.sizes.length ? cut : undefined;
};

/** All of a node's cut that its meshes are built for. The rest is read as they are drawn. */
export const signatureOf = (node: SceneNode): string => {
  const cut = cutOf(node);
  return cut ? `${cut.sizes} ${cut.uses & USES_INSTANCE}` : '';
};

export function regionsAt({ node, instance, outer }: Site): Region[] {
  const { planes, sizes } = cutOf(node) ?? { sizes: [] };
  const numbers = new Float64Array(planes?.length ?? 0);
  if (planes) evaluateOn(node, 'cut', planes, scopeFor(node, instance), numbers);
  const toParent = node.parent && inverse(thickened(worldMatrix(node.parent as GroupNode, outer)));
  let at = 0;
  return sizes.map((size) =>
    Array.from({ length: size }, () => {
      const plane = [...numbers.subarray(at, (at += 4))];
      return normalized(toParent ? planeBefore(plane, toParent) : plane);
    }),
  );
}

const knownRegions = memo<Region[]>();

class SitesCutter implements Cutter {
  constructor(private readonly sites: Site[]) {}

  get regions(): Region[] {
    return knownRegions(this, [this.sites[0].node.scene?.version], () => this.sites.flatMap(regionsAt));
  }
}

/** The cuts on one instance of a mesh, from the inside out. */
function sitesOf(mesh: MeshNode, instance: number): Site[] {
  const { root } = mesh.scene!;
  const sites: Site[] = [];
  // The members of a family stand for its mesh.
  const whole = mesh.instance === undefined ? mesh : Object.getPrototypeOf(mesh);
  for (let node: SceneNode | undefined = mesh; node; node = node.parent) {
    const cut = cutOf(node);
    const outer = outerInstance(node, instance);
    if (cut)
      sites.push({
        node: node === mesh ? whole : node,
        instance: cut.uses & USES_INSTANCE ? instance : 0,
        outer,
      });
    instance = outer;
  }
  return root && cutOf(root) ? [...sites, { node: root, instance: 0, outer: 0 }] : sites;
}

const keyOf = (sites: Site[]): string =>
  `${sites.map(({ node, instance, outer }) => [idOf(node), instance, outer, signatureOf(node)])}`;

function withCuts(primitive: Primitive, sites: Site[]): Material {
  const { material } = primitive;
  const cube = material.clip?.cube;
  const clip = shared(`cuts ${keyOf(sites)} ${cube && idOf(cube)}`, () => ({
    cube,
    cuts: new SitesCutter(sites),
  }));
  return { ...material, clip };
}

/** The runs of a mesh's instances that have the same planes. */
function runsOf(mesh: MeshNode): number[][] {
  const runs: number[][] = [];
  let last = '';
  for (let instance = 0; instance < mesh.count; instance++) {
    const isNew = !instance || outerInstance(mesh, instance) !== outerInstance(mesh, instance - 1);
    const key: string = isNew ? keyOf(sitesOf(mesh, instance)) : last;
    if (key !== last && runs.push([]) > MAX_RUNS) throw fault('limit', MAX_RUNS, 'cut copies');
    runs.at(-1)!.push(instance);
    last = key;
  }
  return runs;
}

/** Gives the primitives of a mesh the cuts on it and around it. */
export function adopt(mesh: MeshNode, primitives: Primitive[]): Primitive[] {
  const sites = mesh.capOf ? [] : sitesOf(mesh, 0);
  if (!sites.length) return primitives;
  if (sites.flatMap(({ node }) => cutOf(node)!.sizes).reduce((a, b) => a + b) > MAX_PLANES)
    throw fault('limit', MAX_PLANES, 'planes that cut one mesh');
  const runs = (mesh.parent?.count ?? 1) > 1 ? runsOf(mesh) : [];
  if (runs.length < 2) {
    for (const primitive of primitives) primitive.material = withCuts(primitive, sites);
    return primitives;
  }
  // A draw call has one set of planes, so each run stands in for the mesh with only its own instances.
  return runs.flatMap((run) => {
    const copies = (mesh.copies as CopyTable).only(Int32Array.from(run));
    const member: MeshNode = Object.assign(Object.create(mesh), { count: run.length, copies });
    const own = sitesOf(mesh, run[0]);
    return primitives.map((primitive) => ({ ...primitive, member, material: withCuts(primitive, own) }));
  });
}
