import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

export const start = (compiled: WebAssembly.Module): Promise<unknown> =>
  createDecoder({
    printErr: () => {},
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive),
  });
