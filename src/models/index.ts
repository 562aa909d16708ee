import type { Subjects } from '../elements/slots.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import withoutStrays from '../geometry/strays.js';
import type { MeshNode } from '../scene/nodes.js';
import { ModelController } from './controller.js';
import { deformChunk } from './deform-shader.js';

const controllers = new WeakMap<MeshNode, ModelController>();

export default {
  attach: (tag: GlMesh) => void controllers.set(tag.node, new ModelController(tag)),
  build: (mesh, material) => controllers.get(mesh)?.build(material) ?? [],
  refresh: (mesh) => controllers.get(mesh)?.refresh() ?? 0,
  bulkOf: withoutStrays,
  release: (mesh) => controllers.get(mesh)?.release(),
  factsOf: (mesh) => controllers.get(mesh)?.facts,
  unitsOf: (mesh) => controllers.get(mesh)?.units,
  outlineOf: (mesh) => controllers.get(mesh)?.instance?.outline,
  deformChunk,
} satisfies Subjects['models'];
