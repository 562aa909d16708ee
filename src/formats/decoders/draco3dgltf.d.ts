declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export type DataType = `DT_${'INT8' | 'UINT8' | 'INT16' | 'UINT16' | 'UINT32' | 'FLOAT32'}`;

  export interface Mesh {
    num_points(): number;
    num_faces(): number;
  }

  interface Attribute {
    /** 0 where there is no such attribute. */
    ptr: number;
    num_components(): number;
  }

  interface DecoderBuffer {
    Init(bytes: Uint8Array, length: number): void;
  }

  interface Decoder {
    DecodeBufferToMesh(buffer: DecoderBuffer, mesh: Mesh): { ok(): boolean };
    GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
    GetAttributeDataArrayForAllPoints(
      mesh: Mesh,
      attribute: Attribute,
      type: number,
      byteLength: number,
      address: number,
    ): void;
    GetTrianglesUInt16Array(mesh: Mesh, byteLength: number, address: number): void;
    GetTrianglesUInt32Array(mesh: Mesh, byteLength: number, address: number): void;
  }

  export interface Draco extends Record<DataType, number> {
    Decoder: new () => Decoder;
    DecoderBuffer: new () => DecoderBuffer;
    Mesh: new () => Mesh;
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(byteLength: number): number;
    _free(address: number): void;
    destroy(object: object): void;
  }

  export default function createDecoder(options: {
    printErr(text: string): void;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Draco>;
}
