import type { Animation } from '@gltf-transform/core';
import { fault } from '../../problems/fault.js';
import type { Channel, Clip } from '../shared/model.js';
import { floatsOf } from './accessors.js';
import type { Tree } from './nodes.js';

const SIZES: Record<string, number> = { translation: 3, rotation: 4, scale: 3 };

/** A clip is asked for by name, and glTF lets names repeat or be absent. The first to have a name keeps it. */
function distinctNames(animations: Animation[]): string[] {
  const written = animations.map((animation) => animation.getName().trim());
  const taken = new Set(written);
  const lastNumbers = new Map<string, number>();
  return written.map((own, index) => {
    const stem = own || `Clip ${index}`;
    let number = lastNumbers.get(stem) ?? 1;
    let name = stem;
    const isOwner = own && !lastNumbers.has(own);
    while (!isOwner && taken.has(name)) name = `${stem} (${++number})`;
    if (own) lastNumbers.set(own, number);
    taken.add(name);
    return name;
  });
}

export function readClips(animations: Animation[], tree: Tree): Clip[] {
  return distinctNames(animations).map((name, index) => readClip(animations[index], name, tree));
}

/** Reads an animation, less the channels that move nothing in the scene. */
function readClip(animation: Animation, name: string, { nodes, indices }: Tree): Clip {
  const clip: Clip = { name, duration: 0, channels: [] };
  for (const source of animation.listChannels()) {
    const sampler = source.getSampler()!;
    const times = floatsOf(sampler.getInput()!);
    clip.duration = Math.max(clip.duration, times.at(-1) || 0);
    const node = indices.get(source.getTargetNode()!);
    if (node === undefined || !times.length) continue;
    const path = source.getTargetPath() as Channel['path'];
    const size = path === 'weights' ? nodes[node].weights?.length : SIZES[path];
    if (!size) continue;
    const interpolation = sampler.getInterpolation();
    const values = floatsOf(sampler.getOutput()!);
    const expected = times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1);
    if (values.length < expected) {
      throw fault(
        'gltf-damaged',
        `clip "${clip.name}" has ${values.length} numbers where its times need ${expected}`,
      );
    }
    clip.channels.push({ node, path, interpolation, times, values });
  }
  return clip;
}
