import type { AnimationSampler, GLTF, Root } from '@gltf-transform/core';
import { fault, type Fault } from '../../problems/fault.js';
import type { Channel, Clip, Keyframes, ModelPart } from '../shared/model.js';
import { floatsOf } from './accessors.js';
import { distinctNames } from './names.js';
import type { Tree } from './nodes.js';
import { pointerOf, resolvePointer, type NodePointer, type PartPointer } from './pointers.js';

const SIZES: Record<string, number> = { translation: 3, rotation: 4, scale: 3, visible: 1 };

interface Sources {
  json: GLTF.IGLTF;
  tree: Tree;
  /** The materials, lights and cameras that the scene uses, by their JSON. */
  parts: Map<object, ModelPart>;
  faults: Fault[];
}

function readKeyframes(sampler: AnimationSampler, size: number, clip: string): Keyframes {
  const interpolation = sampler.getInterpolation();
  const [times, values] = [floatsOf(sampler.getInput()!), floatsOf(sampler.getOutput()!)];
  const expected = times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1);
  if (values.length < expected)
    throw fault(
      'gltf-damaged',
      `clip "${clip}" has ${values.length} numbers where its times need ${expected}`,
    );
  return { interpolation, times, values };
}

/** Reads the animations, less the channels that change nothing in the scene. */
export function readClips(root: Root, { json, tree, parts, faults }: Sources): Clip[] {
  const allNodes = root.listNodes();
  const { extensionsUsed, textures, samplers } = json;
  const shared = { extensionsUsed, textures, samplers };

  function addNodeChannel(clip: Clip, target: NodePointer, sampler: AnimationSampler): void {
    const { path, morphTarget } = target;
    const node = tree.indices.get(allNodes[target.node]);
    if (node === undefined) return;
    const weights = tree.nodes[node].weights?.length ?? 0;
    const size =
      morphTarget !== undefined ? +(morphTarget < weights) : path === 'weights' ? weights : SIZES[path];
    if (!size) return;
    clip.channels.push({ node, path, morphTarget, ...readKeyframes(sampler, size, clip.name) });
  }

  function addPartChannel(clip: Clip, target: PartPointer, sampler: AnimationSampler): void {
    const { kind, definition, keys, size } = target;
    const part = parts.get(definition);
    if (!part) return;
    const source = { kind, definition, json: shared };
    clip.partChannels.push({ part, source, keys, size, ...readKeyframes(sampler, size, clip.name) });
  }

  const animations = root.listAnimations();
  const names = distinctNames(json.animations?.map(({ name }) => name) ?? [], 'Clip');
  return animations.map((animation, index) => {
    const clip: Clip = { name: names[index], duration: 0, channels: [], partChannels: [] };
    const ignored: string[] = [];
    animation.listChannels().forEach((channel, k) => {
      const sampler = channel.getSampler()!;
      const times = floatsOf(sampler.getInput()!);
      clip.duration = Math.max(clip.duration, times.at(-1) || 0);
      if (!times.length) return;
      const definition = json.animations![index].channels[k];
      const { node, path } = definition.target;
      const pointer = pointerOf(json, definition);
      const target =
        pointer === undefined
          ? { kind: 'node' as const, node: node!, path: path as Channel['path'] }
          : resolvePointer(json, pointer);
      if (!target) ignored.push(String(pointer));
      else if (target.kind === 'node') addNodeChannel(clip, target, sampler);
      else addPartChannel(clip, target, sampler);
    });
    if (ignored.length) faults.push(fault('gltf-pointer', clip.name, ignored[0], ignored.length));
    return clip;
  });
}
