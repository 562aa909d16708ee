import {
  MathUtils,
  type GLTF,
  type mat4,
  type Mesh,
  type Node,
  type Root,
  type Skin as SkinSource,
  type vec3,
  type vec4,
} from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { fault } from '../../problems/fault.js';
import type { Spend } from '../shared/budget.js';
import type { Model, ModelNode, ModelPart, ModelPrimitive, Skin } from '../shared/model.js';
import { once } from '../shared/once.js';
import { floatsOf } from './accessors.js';
import { extensionOf, lightsOf } from './extensions.js';
import { distinctNames } from './names.js';
import { readCamera, readLight } from './parts.js';
import { isVisibleAtRest, visibilityTest } from './pointers.js';

export interface Tree {
  nodes: ModelNode[];
  indices: Map<Node, number>;
  cameras: Model['cameras'];
}

/** Flattens the default scene, parents first. A file with no scene shows all of its nodes. It adds to `parts`. */
export function readNodes(
  root: Root,
  json: GLTF.IGLTF,
  primitivesOf: (mesh: Mesh) => ModelPrimitive[],
  parts: Map<object, ModelPart>,
  spend: Spend,
): Tree {
  const all = root.listNodes();
  const definitions = new Map(all.map((node, i) => [node, json.nodes![i]]));
  const nodes: ModelNode[] = [];
  const indices = new Map<Node, number>();
  const cameras: { name: unknown; node: number }[] = [];
  const mayBeVisible = visibilityTest(json);
  const partOf = <Json extends object, Part extends ModelPart>(read: (definition: Json) => Part) =>
    once((definition: Json) => {
      const part = read(definition);
      parts.set(definition, part);
      return part;
    });
  const [lightOf, cameraOf] = [partOf(readLight), partOf(readCamera)];

  const add = (source: Node, parent: number, shown: boolean): void => {
    const definition = definitions.get(source)!;
    shown &&= mayBeVisible(definition);
    const mesh = shown ? source.getMesh() : null;
    const light = shown && lightsOf(json)[extensionOf(json, definition, 'KHR_lights_punctual')?.light ?? -1];
    const camera = json.cameras?.[definition.camera ?? -1];
    const instancing = mesh && source.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
    const node: ModelNode = {
      name: source.getName(),
      parent,
      translation: source.getTranslation(),
      rotation: source.getRotation(),
      scale: source.getScale(),
      // Kept whole, since a matrix with a zero scale or a shear cannot be taken apart.
      matrix: definition.matrix,
      primitives: mesh ? primitivesOf(mesh) : [],
    };
    const targetCount = node.primitives.reduce(
      (most, { geometry }) => Math.max(most, geometry.targets?.length ?? 0),
      0,
    );
    if (targetCount) {
      const weights = source.getWeights().length ? source.getWeights() : mesh!.getWeights();
      node.weights = Array.from({ length: targetCount }, (_, i) => weights[i] || 0);
    }
    if (light) node.light = lightOf(light);
    if (!isVisibleAtRest(json, definition)) node.hidden = true;
    if (instancing) node.instances = readInstances(instancing, spend);
    const index = nodes.push(node) - 1;
    indices.set(source, index);
    // A camera that sees nothing is not offered.
    if (camera && cameraOf(camera).halfHeight > 0) {
      node.camera = cameraOf(camera);
      cameras.push({ name: node.name || camera.name, node: index });
    }
    for (const child of source.listChildren()) add(child, index, shown);
  };
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  for (const node of scene?.listChildren() ?? all) if (!node.getParentNode()) add(node, -1, true);

  // A joint may lie outside the scene. It still moves the skin, but draws nothing.
  const indexOf = (joint: Node): number => {
    let top = joint;
    while (!indices.has(top) && top.getParentNode()) top = top.getParentNode()!;
    if (!indices.has(top)) add(top, -1, false);
    return indices.get(joint)!;
  };
  // The reader drops a joint that is listed twice, which would shift the ones after it.
  const skins = new Map(root.listSkins().map((skin, i) => [skin, json.skins![i].joints]));
  const skinOf = once((skin: SkinSource) =>
    readSkin(
      skin,
      skins.get(skin)!.map((joint) => indexOf(all[joint])),
    ),
  );
  const highestJointOf = once(highestJoint);
  for (const [source, index] of indices) {
    const node = nodes[index];
    if (!source.getSkin() || !node.primitives.some(({ geometry }) => geometry.joints)) continue;
    node.skin = skinOf(source.getSkin()!);
    const [highest, count] = [highestJointOf(node.primitives), node.skin.joints.length];
    if (highest >= count) throw fault('gltf-bad-index', source.getMesh()!.getName(), 'joint', highest, count);
  }
  const names = distinctNames(
    cameras.map(({ name }) => name),
    'Camera',
  );
  return { nodes, indices, cameras: cameras.map(({ node }, k) => ({ name: names[k], node })) };
}

const highestJoint = (primitives: ModelPrimitive[]): number =>
  primitives.reduce(
    (most, { geometry }) => geometry.joints?.reduce((a, b) => Math.max(a, b), most) ?? most,
    0,
  );

function readSkin(skin: SkinSource, joints: number[]): Skin {
  const given = skin.getInverseBindMatrices();
  const inverseBindMatrices = given
    ? floatsOf(given)
    : new Float32Array(joints.length * 16).map((_, i) => +((i % 16) % 5 === 0));
  if (inverseBindMatrices.length < joints.length * 16) {
    throw fault('gltf-damaged', `skin "${skin.getName()}" has fewer inverse bind matrices than joints`);
  }
  return { joints, inverseBindMatrices };
}

function readInstances(instancing: InstancedMesh, spend: Spend): Float32Array {
  const count = instancing
    .listAttributes()
    .reduce((least, list) => Math.min(least, list.getCount()), Infinity);
  if (count === Infinity) throw fault('gltf-damaged', 'a node has instances with no attributes');
  spend(count * 64);
  const matrices = new Float32Array(count * 16);
  const [translation, rotation, scale]: [vec3, vec4, vec3] = [
    [0, 0, 0],
    [0, 0, 0, 1],
    [1, 1, 1],
  ];
  const matrix = [] as unknown as mat4;
  for (let i = 0; i < count; i++) {
    instancing.getAttribute('TRANSLATION')?.getElement(i, translation);
    instancing.getAttribute('ROTATION')?.getElement(i, rotation);
    instancing.getAttribute('SCALE')?.getElement(i, scale);
    matrices.set(MathUtils.compose(translation, rotation, scale, matrix), i * 16);
  }
  return matrices;
}
