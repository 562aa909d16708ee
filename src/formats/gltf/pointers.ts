// The pointers of KHR_animation_pointer, by the glTF Asset Object Model.
import type { GLTF } from '@gltf-transform/core';
import { FACTORS, type FactorName } from '../shared/factors.js';
import type { Channel, PartSource } from '../shared/model.js';
import { extensionOf, isSupported, lightsOf } from './extensions.js';

export interface NodePointer extends Pick<Channel, 'node' | 'path' | 'morphTarget'> {
  kind: 'node';
}

export interface PartPointer extends Pick<PartSource, 'kind' | 'definition'> {
  /** The way from the definition to the property. */
  keys: string[];
  size: number;
}

const NODE =
  /^\/nodes\/(\d+)\/(?:(translation|rotation|scale|weights)|weights\/(\d+)|extensions\/KHR_node_visibility\/(visible))$/;
const PART = /^\/(?:(material|camera)s|extensions\/KHR_lights_punctual\/(light)s)\/(\d+)\/(.+)$/;

/** For each kind of part, its properties and how many numbers they have. The first that matches counts. */
const PROPERTIES: Record<PartSource['kind'], [RegExp, number][]> = {
  light: [
    [/^color$/, 3],
    [/^(intensity|range|spot\/(inner|outer)ConeAngle)$/, 1],
  ],
  camera: [[/^(perspective\/(yfov|aspectRatio|znear|zfar)|orthographic\/([xy]mag|znear|zfar))$/, 1]],
  material: [
    [/Texture\/extensions\/KHR_texture_transform\/(offset|scale)$/, 2],
    [/Texture\/(scale|strength|extensions\/KHR_texture_transform\/rotation)$/, 1],
    [/^pbrMetallicRoughness\/baseColorFactor$|Glossiness\/diffuseFactor$/, 4],
    [/^emissiveFactor$|Glossiness\/specularFactor$/, 3],
    [/^(alphaCutoff|pbrMetallicRoughness\/(metallic|roughness)Factor)$/, 1],
    [/^extensions\/\w+\/(emissiveStrength|glossinessFactor)$/, 1],
  ],
};

const factorSize = ([first, , name]: string[]): number | undefined =>
  first === 'extensions' && Object.hasOwn(FACTORS, name) ? FACTORS[name as FactorName].length : undefined;

export const pointerOf = (json: GLTF.IGLTF, { target }: GLTF.IAnimationChannel): string | undefined =>
  extensionOf(json, target, 'KHR_animation_pointer')?.pointer;

function nodePointer(pointer: string): NodePointer | undefined {
  const [, node, path, morphTarget, visible] = NODE.exec(pointer) ?? [];
  if (!node) return;
  return {
    kind: 'node',
    node: +node,
    path: (path ?? visible ?? 'weights') as Channel['path'],
    morphTarget: morphTarget ? +morphTarget : undefined,
  };
}

/** What a pointer names, unless the file lacks that or it cannot be animated. */
export function resolvePointer(json: GLTF.IGLTF, pointer: string): NodePointer | PartPointer | undefined {
  const match = PART.exec(pointer);
  if (!match) {
    const found = nodePointer(pointer);
    return found && json.nodes?.[found.node] && found;
  }
  const [, list, light, index, path] = match;
  const kind = (list ?? light) as PartSource['kind'];
  const definition = { material: json.materials, camera: json.cameras, light: lightsOf(json) }[kind]?.[
    +index
  ];
  const keys = path.split('/');
  const size = PROPERTIES[kind].find(([pattern]) => pattern.test(path))?.[1] ?? factorSize(keys);
  const isRead = (key: string, k: number) => keys[k - 1] !== 'extensions' || isSupported(key);
  // A property may be left to its default, but what encloses it must be there.
  const holder = keys.slice(0, -1).reduce<unknown>(ownValue, definition);
  if (definition && size && holder && typeof holder === 'object' && keys.every(isRead))
    return { kind, definition, keys, size };
}

const ownValue = (holder: unknown, key: string): unknown =>
  Object.getOwnPropertyDescriptor(Object(holder), key)?.value;

export const isVisibleAtRest = (json: GLTF.IGLTF, node: GLTF.INode): boolean =>
  extensionOf(json, node, 'KHR_node_visibility')?.visible ?? true;

/** Makes the test for whether a node is visible at rest, or may become so in a clip. */
export function visibilityTest(json: GLTF.IGLTF): (node: GLTF.INode) => boolean {
  const switched = new Set<GLTF.INode | undefined>();
  for (const { channels = [] } of json.animations ?? [])
    for (const channel of channels) {
      const target = nodePointer(pointerOf(json, channel) ?? '');
      if (target?.path === 'visible') switched.add(json.nodes?.[target.node]);
    }
  return (node) => switched.has(node) || isVisibleAtRest(json, node);
}
