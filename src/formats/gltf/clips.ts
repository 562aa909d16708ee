import type { GLTF } from '@gltf-transform/core';
import { fault, type Fault } from '../../problems/fault.js';
import type { Channel, Clip, Keyframes, ModelPart } from '../shared/model.js';
import type { AccessorAt } from './accessors.js';
import { distinctNames } from './names.js';
import type { Tree } from './nodes.js';
import { pointerOf, resolvePointer, type NodePointer, type PartPointer } from './pointers.js';

const SIZES: Record<string, number> = { translation: 3, rotation: 4, scale: 3, visible: 1 };

interface Sources {
  json: GLTF.IGLTF;
  accessorAt: AccessorAt;
  tree: Tree;
  /** The materials, lights and cameras that the scene uses, by their JSON. */
  parts: Map<object, ModelPart>;
  faults: Fault[];
}

function checkKeyframes({ interpolation, times, values }: Keyframes, size: number, clip: string): void {
  const expected = times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1);
  if (values.length < expected)
    throw fault(
      'gltf-damaged',
      `clip "${clip}" has ${values.length} numbers where its times need ${expected}`,
    );
}

/** Reads the animations, less the channels that change nothing in the scene. */
export function readClips({ json, accessorAt, tree, parts, faults }: Sources): Clip[] {
  const { extensionsUsed, textures, samplers } = json;
  const shared = { extensionsUsed, textures, samplers };

  function addNodeChannel(clip: Clip, target: NodePointer, keyframes: Keyframes): void {
    const { path, morphTarget } = target;
    const node = tree.indices.get(target.node);
    if (node === undefined) return;
    const weights = tree.nodes[node].weights?.length ?? 0;
    const size =
      morphTarget !== undefined ? +(morphTarget < weights) : path === 'weights' ? weights : SIZES[path];
    if (!size) return;
    checkKeyframes(keyframes, size, clip.name);
    clip.channels.push({ node, path, morphTarget, ...keyframes });
  }

  function addPartChannel(clip: Clip, target: PartPointer, keyframes: Keyframes): void {
    const { kind, definition, keys, size } = target;
    const part = parts.get(definition);
    if (!part) return;
    const source = { kind, definition, json: shared };
    checkKeyframes(keyframes, size, clip.name);
    clip.partChannels.push({ part, source, keys, size, ...keyframes });
  }

  const animations = json.animations ?? [];
  const names = distinctNames(
    animations.map(({ name }) => name),
    'Clip',
  );
  return animations.map(({ channels = [], samplers }, index) => {
    const clip: Clip = { name: names[index], duration: 0, channels: [], partChannels: [] };
    const ignored: string[] = [];
    for (const definition of channels) {
      const { input, output, interpolation } = samplers[definition.sampler];
      const times = accessorAt(input).floats();
      clip.duration = Math.max(clip.duration, times.at(-1) || 0);
      if (!times.length) continue;
      const keyframes = {
        interpolation: interpolation || 'LINEAR',
        times,
        values: accessorAt(output).floats(),
      };
      const { node, path } = definition.target;
      const pointer = pointerOf(json, definition);
      const target =
        pointer === undefined
          ? { kind: 'node' as const, node: node!, path: path as Channel['path'] }
          : resolvePointer(json, pointer);
      if (!target) ignored.push(String(pointer));
      else if (target.kind === 'node') addNodeChannel(clip, target, keyframes);
      else addPartChannel(clip, target, keyframes);
    }
    if (ignored.length) faults.push(fault('gltf-pointer', clip.name, ignored[0], ignored.length));
    return clip;
  });
}
