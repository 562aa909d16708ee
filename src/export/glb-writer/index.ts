import { Document, Logger, VertexLayout, WebIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, KHRLightsPunctual } from '@gltf-transform/extensions';
import type { Writer } from '../../elements/slots.js';
import { subjects } from '../../elements/subjects.js';
import type { RenderView } from '../../render/frame.js';
import { meshesOf } from '../meshes/pieces.js';
import { mirrorOf, uprightMatrix } from '../meshes/upright.js';
import { sizeOf } from '../size.js';
import { withView } from '../view.js';
import { Content } from './content.js';
import { ImageStore } from './images.js';
import { addCamera, addLights } from './lights-and-camera.js';
import { JsonMaterials, MaterialStore } from './materials.js';
import { MeshStore } from './mesh-store.js';
import { Tree } from './tree.js';

const SILENT = Logger.Verbosity.SILENT;

/** It reads the scene in one go, so that all of the file is of one moment. Resolves once the images are encoded. */
function documentOf(view: RenderView): Promise<Document> {
  const document = new Document().setLogger(new Logger(SILENT));
  const images = new ImageStore(document, view);
  const { scene, viewNode } = view;
  const tree = new Tree(document, uprightMatrix(scene, viewNode, 1), mirrorOf(scene));
  const store = new MeshStore(document, new MaterialStore(document, images), scene.leftHanded);
  const content = new Content(scene, tree, store);
  for (const mesh of meshesOf(scene)) content.addMesh(mesh);
  for (const marks of subjects.axes?.marksFor(view) ?? []) content.addMarks('axes', meshesOf(marks));
  if (store.isEmpty) throw new Error('A GLB file holds meshes, and this scene shows none.');
  addLights(document, tree, view);
  addCamera(document, tree, view);
  return images.filled.then(() => document);
}

/** Binary glTF. */
const glb: Writer = async (viewport, options) => {
  const document = await withView(viewport, sizeOf(viewport, options), options.signal, documentOf);
  document.getRoot().getAsset().generator = 'gl-scene';
  const bytes = await new WebIO()
    .setLogger(new Logger(SILENT))
    .setVertexLayout(VertexLayout.SEPARATE)
    .registerExtensions([EXTMeshGPUInstancing, KHRLightsPunctual, JsonMaterials])
    .writeBinary(document);
  return new Blob([bytes], { type: options.type });
};

export default glb;
