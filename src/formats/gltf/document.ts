import { Logger, WebIO, type Document, type GLTF, type JSONDocument } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from '@gltf-transform/extensions';
import { openDecoder, type LoadDecoder } from '../decoders/open.js';
import { DRACO, MESHOPT } from './extensions.js';
import { IN_PLACE, InPlaceAccessors } from './in-place.js';
import { QUIET, QuietParts } from './quiet.js';

/**
 * Has glTF Transform read checked JSON, with whatever decoders it needs. Materials, images, lights and cameras
 * are read from the JSON itself: the page must know the first two before any buffer has come, and clips change them.
 */
export async function readDocument(
  json: GLTF.IGLTF,
  buffers: Uint8Array[],
  loadDecoder: LoadDecoder,
): Promise<Document> {
  const used = json.extensionsUsed!;
  const [draco, meshopt] = await Promise.all([
    used.includes(DRACO) && openDecoder('Draco', loadDecoder),
    used.includes(MESHOPT) && openDecoder('meshopt', loadDecoder),
  ]);
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions([
      EXTMeshGPUInstancing,
      EXTMeshoptCompression,
      KHRDracoMeshCompression,
      InPlaceAccessors,
      QuietParts,
    ])
    .registerDependencies({ 'draco3d.decoder': draco, 'meshopt.decoder': meshopt })
    .readJSON({
      json: {
        ...json,
        asset: { version: '2.0' },
        buffers: buffers.map(({ length }, i) => ({ uri: String(i), byteLength: length })),
        materials: [],
        textures: [],
        images: [],
        cameras: [],
        nodes: json.nodes?.map((node) => (node.camera === undefined ? node : { ...node, camera: undefined })),
        extensionsUsed: [...used, IN_PLACE, QUIET],
      },
      resources: { ...buffers } as unknown as JSONDocument['resources'],
    });
}
