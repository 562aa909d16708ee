import type { ShaderChunk } from '../render/shader-chunk.js';
import type { CustomProgram } from '../render/slots.js';
import type { Batch } from '../scene/batch.js';
import { idOf, shared } from '../scene/identity.js';
import { usesAlpha, type CustomShader, type Material } from '../scene/material.js';
import { shownInOrder } from '../scene/node.js';
import { ShaderNode, type MeshNode } from '../scene/nodes.js';
import { meshVertex } from './assemble.js';
import { compileFault } from './compile-fault.js';
import { bindSamplers } from './samplers.js';
import type { Shader, Translation } from './shader.js';
import { shaderTags } from './tag.js';

/** A shader as one material uses it. */
interface AppliedShader extends CustomShader {
  shader: Shader;
}

const translationFor = (shader: Shader, { textures }: Material): Translation =>
  shader.translation(textures.length > 0);

/** The last shader in a mesh is the one that it is drawn with. */
export function shaderFor(mesh: MeshNode, material: Material): AppliedShader | undefined {
  const shader = shownInOrder(mesh.children, ShaderNode)
    .map((node) => shaderTags.get(node))
    .findLast((tag) => tag?.shader && !tag.isEffect)?.shader;
  if (!shader) return;
  const written = translationFor(shader, material).wiring.alpha;
  // The images of a model's opaque material were never searched for holes.
  const alpha = written === 'mesh' && !usesAlpha(material) ? 'any' : written;
  return shared(`shader ${idOf(shader)} ${alpha}`, () => ({
    shader,
    alpha,
    movesVertices: !!shader.authored.vertex,
  }));
}

export function programFor(
  batch: Batch,
  deform: ShaderChunk | undefined,
  standalone: ShaderChunk[],
): CustomProgram {
  const { material } = batch;
  const { shader } = material.customShader as AppliedShader;
  const { wiring, source: sourceWith } = translationFor(shader, material);
  const source = sourceWith(meshVertex(batch, deform), standalone);
  return {
    source,
    failed(logs) {
      const tag = shader.leadingTag();
      // A lost context has no logs.
      if (!tag || logs[2] === null) return;
      tag.uniforms.clear();
      tag.report([compileFault(logs, source, shader.authored)]);
    },
    bind(program, frame) {
      const tag = shader.leadingTag();
      const [{ mesh }] = batch.ranges;
      if (!tag) return;
      tag.uniforms.bind(program, frame, tag.settings, wiring);
      tag.report([
        ...wiring.faults,
        ...tag.uniforms.faults,
        ...shader.gatherSamplerFaults(batch, bindSamplers(program, frame, wiring, mesh, material)),
      ]);
    },
  };
}
