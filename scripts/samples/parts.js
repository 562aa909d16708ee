import { ColorUtils, Document } from '@gltf-transform/core';

export const range = (count) => [...Array(count).keys()];

/** An empty glTF document, with short ways to make its parts. */
export function newModel() {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  return {
    gltf,
    accessor: (type, rows, Kind = Float32Array) =>
      gltf.createAccessor().setBuffer(buffer).setType(type).setArray(new Kind(rows.flat())),
    paint: (hex, metalness, roughness) =>
      gltf
        .createMaterial()
        .setBaseColorFactor([...ColorUtils.hexToFactor(hex, []), 1])
        .setMetallicFactor(metalness)
        .setRoughnessFactor(roughness),
    pivot(parent, name, position) {
      const node = gltf.createNode(name).setTranslation(position);
      parent.addChild(node);
      return node;
    },
    addChannel(clip, node, path, times, values) {
      const sampler = gltf.createAnimationSampler().setInput(times).setOutput(values);
      const channel = gltf.createAnimationChannel().setTargetNode(node).setTargetPath(path);
      clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
    },
  };
}
