import { fault, type Fault } from '../problems/fault.js';
import { isFamily } from '../scene/copies.js';
import { PRIMITIVES, REDRAW } from '../scene/dirty.js';
import { checkRoom, setCharge } from '../scene/limits.js';
import type { MeshNode } from '../scene/nodes.js';
import {
  buildPrimitives,
  followSource,
  setSource,
  type GeometrySource,
  type Primitive,
} from '../scene/primitives.js';
import type { CopyTable } from './table.js';

// A mesh whose copies differ in their geometry. Each is built as a mesh of its own, so no source knows of families.

/** Each takes a draw call. */
const MAX_MEMBERS = 1000;

/** The table that each family's members have their rows from. */
const tables = new WeakMap<MeshNode, CopyTable>();

/** It has the mesh's values and place, and its own geometry. */
const memberOf = (mesh: MeshNode, instance: number): MeshNode =>
  Object.assign(Object.create(mesh), {
    instance,
    count: 1,
    primitives: [],
    members: undefined,
    source: undefined,
    charge: undefined,
    markDirty: mesh.markDirty.bind(mesh),
    setTimed: mesh.setTimed.bind(mesh),
  });

/** Members outlive a build, so that each can rewrite its vertices in place. */
function membersOf(mesh: MeshNode): MeshNode[] {
  const table = mesh.copies as CopyTable;
  const members = (mesh.members ??= []);
  for (const member of members.splice(mesh.count)) setSource(member, undefined);
  while (members.length < mesh.count) members.push(memberOf(mesh, members.length));
  if (tables.get(mesh) !== table)
    for (const member of members) member.copies = table.only(Int32Array.of(member.instance!));
  tables.set(mesh, table);
  return members;
}

function build(mesh: MeshNode): Primitive[] {
  if (mesh.count > MAX_MEMBERS) throw fault('limit', MAX_MEMBERS, 'members');
  const members = membersOf(mesh);
  const faults = new Map<string, Fault>();
  for (const member of members) setCharge(member);
  const primitives = members.flatMap((member) => {
    member.flag = (topic, wrong) => faults.set(topic, wrong);
    member.primitives = buildPrimitives(member);
    // Before the rest are made for nothing.
    if (member === members[0] && member.charge) {
      const { vertices, steps } = member.charge;
      checkRoom(mesh.scene!.batches.totals, {
        vertices: vertices * (mesh.count - 1),
        steps: steps * (mesh.count - 1),
      });
    }
    for (const primitive of member.primitives) primitive.member = member;
    return member.primitives;
  });
  for (const member of members) member.flag = mesh.flag.bind(mesh);
  // Some members may well be empty.
  for (const [topic, wrong] of faults)
    if (!primitives.length || !topic.endsWith(' points')) mesh.flag(topic, wrong);
  return primitives;
}

const refresh = (mesh: MeshNode): number =>
  isFamily(mesh)
    ? mesh.members!.reduce(
        (dirty, member) => (dirty & PRIMITIVES ? dirty : dirty | followSource(member, REDRAW)),
        0,
      )
    : PRIMITIVES;

function release(mesh: MeshNode): void {
  for (const member of mesh.members ?? []) setSource(member, undefined);
  mesh.members = undefined;
  tables.delete(mesh);
}

export const family: GeometrySource = { build, refresh, release };
