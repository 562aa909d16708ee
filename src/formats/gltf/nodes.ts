import type { GLTF } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import type { Spend } from '../shared/budget.js';
import type { Model, ModelNode, ModelPart, ModelPrimitive } from '../shared/model.js';
import { once } from '../shared/once.js';
import type { AccessorAt } from './accessors.js';
import { extensionOf, lightsOf } from './extensions.js';
import { parentsOf, rootsOf } from './hierarchy.js';
import { distinctNames } from './names.js';
import { readCamera, readLight } from './parts.js';
import { isVisibleAtRest, visibilityTest } from './pointers.js';
import { highestJoint, readSkin } from './skins.js';
import { readInstances, readTransform } from './transforms.js';

export interface Tree {
  nodes: ModelNode[];
  /** From a node's index in the file to that in `nodes`. */
  indices: Map<number, number>;
  cameras: Model['cameras'];
}

interface Sources {
  json: GLTF.IGLTF;
  accessorAt: AccessorAt;
  primitivesOf(mesh: GLTF.IMesh): ModelPrimitive[];
  /** The lights and cameras that are read are added to it. */
  parts: Map<object, ModelPart>;
  spend: Spend;
}

/** Flattens the default scene, parents first. */
export function readNodes({ json, accessorAt, primitivesOf, parts, spend }: Sources): Tree {
  const definitions = json.nodes ?? [];
  const roots = rootsOf(json);
  const nodes: ModelNode[] = [];
  const indices = new Map<number, number>();
  const cameras: { name: unknown; node: number }[] = [];
  const mayBeVisible = visibilityTest(json);
  const partOf = <Json extends object, Part extends ModelPart>(read: (definition: Json) => Part) =>
    once((definition: Json) => {
      const part = read(definition);
      parts.set(definition, part);
      return part;
    });
  const [lightOf, cameraOf] = [partOf(readLight), partOf(readCamera)];

  const add = (source: number, parent: number, shown: boolean): void => {
    const definition = definitions[source];
    shown &&= mayBeVisible(definition);
    const mesh = shown ? json.meshes?.[definition.mesh ?? -1] : undefined;
    const light = shown && lightsOf(json)[extensionOf(json, definition, 'KHR_lights_punctual')?.light ?? -1];
    const camera = json.cameras?.[definition.camera ?? -1];
    const instancing = mesh && extensionOf(json, definition, 'EXT_mesh_gpu_instancing');
    const node: ModelNode = {
      name: definition.name ?? '',
      parent,
      ...readTransform(definition),
      primitives: mesh ? primitivesOf(mesh) : [],
    };
    const targetCount = node.primitives.reduce(
      (most, { geometry }) => Math.max(most, geometry.targets?.length ?? 0),
      0,
    );
    if (targetCount) {
      const weights = definition.weights?.length ? definition.weights : mesh!.weights;
      node.weights = Array.from({ length: targetCount }, (_, i) => weights?.[i] || 0);
    }
    if (light) node.light = lightOf(light);
    if (!isVisibleAtRest(json, definition)) node.hidden = true;
    if (instancing) node.instances = readInstances(instancing.attributes ?? {}, accessorAt, spend);
    const index = nodes.push(node) - 1;
    indices.set(source, index);
    // A camera that sees nothing is not offered.
    if (camera && cameraOf(camera).halfHeight > 0) {
      node.camera = cameraOf(camera);
      cameras.push({ name: node.name || camera.name, node: index });
    }
    for (const child of definition.children ?? []) if (!roots.has(child)) add(child, index, shown);
  };
  for (const root of roots) add(root, -1, true);

  // A joint may lie outside the scene. It still moves the skin, but draws nothing.
  const parents = parentsOf(definitions);
  const indexOf = (joint: number): number => {
    let top = joint;
    while (!indices.has(top) && parents[top] >= 0) top = parents[top];
    if (!indices.has(top)) add(top, -1, false);
    return indices.get(joint)!;
  };
  const skinOf = once((skin: GLTF.ISkin) => readSkin(skin, skin.joints.map(indexOf), accessorAt));
  const highestJointOf = once(highestJoint);
  for (const [source, index] of indices) {
    const { skin, mesh } = definitions[source];
    const node = nodes[index];
    if (skin === undefined || !node.primitives.some(({ geometry }) => geometry.joints)) continue;
    node.skin = skinOf(json.skins![skin]);
    const [highest, count] = [highestJointOf(node.primitives), node.skin.joints.length];
    if (highest >= count) throw fault('gltf-bad-index', json.meshes![mesh!].name!, 'joint', highest, count);
  }
  const names = distinctNames(
    cameras.map(({ name }) => name),
    'Camera',
  );
  return { nodes, indices, cameras: cameras.map(({ node }, k) => ({ name: names[k], node })) };
}
