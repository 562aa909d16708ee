import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';

const MAX_NODE_DEPTH = 256;

/** The index of each node's parent, or -1. It throws a fault for a node that has two. */
export function parentsOf(nodes: GLTF.INode[]): Int32Array {
  const parents = new Int32Array(nodes.length).fill(-1);
  nodes.forEach(({ children }, parent) => {
    for (const child of children ?? []) {
      if (parents[child] >= 0) throw fault('gltf-cycle', child);
      parents[child] = parent;
    }
  });
  return parents;
}

/** The nodes that the default scene lists. A file with no scene shows all that have no parent. */
export function rootsOf({ nodes = [], scenes, scene = 0 }: GLTF.IGLTF): Set<number> {
  if (scenes?.[scene]) return new Set(scenes[scene].nodes);
  const parents = parentsOf(nodes);
  return new Set([...nodes.keys()].filter((node) => parents[node] < 0));
}

export function checkHierarchy({ nodes = [] }: GLTF.IGLTF): void {
  const parents = parentsOf(nodes);
  parents.forEach((parent, node) => {
    for (let depth = 1; parent >= 0; parent = parents[parent]) {
      if (parent === node) throw fault('gltf-cycle', node);
      if (++depth > MAX_NODE_DEPTH) throw fault('gltf-too-deep', MAX_NODE_DEPTH);
    }
  });
}
