import createDecoder, { type DataType, type Draco } from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { fault } from '../../problems/fault.js';
import type { Numbers, NumberType } from '../shared/numbers.js';

/** A decoded mesh. Each call makes a new array. */
export interface DracoMesh {
  indices(): Numbers;
  attribute(id: number, Type: NumberType): Numbers;
}

/** Decodes one mesh, which lasts until `read` returns. */
export type DecodeDraco = (bytes: Uint8Array, read: (mesh: DracoMesh) => void) => void;

const DATA_TYPES = new Map<NumberType, DataType>([
  [Int8Array, 'DT_INT8'],
  [Uint8Array, 'DT_UINT8'],
  [Int16Array, 'DT_INT16'],
  [Uint16Array, 'DT_UINT16'],
  [Uint32Array, 'DT_UINT32'],
  [Float32Array, 'DT_FLOAT32'],
]);

/** Has `write` put numbers into the decoder's memory, and copies them out. */
function copyOut(
  draco: Draco,
  Type: NumberType,
  length: number,
  write: (byteLength: number, address: number) => void,
): Numbers {
  const byteLength = length * Type.BYTES_PER_ELEMENT;
  const address = draco._malloc(byteLength);
  write(byteLength, address);
  const numbers = new Type(draco.HEAPU8.buffer.slice(address, address + byteLength));
  draco._free(address);
  return numbers;
}

export async function start(compiled: WebAssembly.Module): Promise<DecodeDraco> {
  const draco = await createDecoder({
    printErr: () => {},
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive),
  });
  return (bytes, read) => {
    const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
    try {
      buffer.Init(bytes, bytes.length);
      if (!decoder.DecodeBufferToMesh(buffer, mesh).ok())
        throw fault('gltf-damaged', 'its KHR_draco_mesh_compression data cannot be decoded');
      read({
        indices() {
          const isShort = mesh.num_points() <= 0xffff;
          return copyOut(draco, isShort ? Uint16Array : Uint32Array, mesh.num_faces() * 3, (...place) =>
            decoder[isShort ? 'GetTrianglesUInt16Array' : 'GetTrianglesUInt32Array'](mesh, ...place),
          );
        },
        attribute(id, Type) {
          const attribute = decoder.GetAttributeByUniqueId(mesh, id);
          if (!attribute.ptr)
            throw fault('gltf-damaged', `its KHR_draco_mesh_compression data has no attribute ${id}`);
          return copyOut(draco, Type, mesh.num_points() * attribute.num_components(), (...place) =>
            decoder.GetAttributeDataArrayForAllPoints(
              mesh,
              attribute,
              draco[DATA_TYPES.get(Type)!],
              ...place,
            ),
          );
        },
      });
    } finally {
      for (const each of [mesh, buffer, decoder]) draco.destroy(each);
    }
  };
}
