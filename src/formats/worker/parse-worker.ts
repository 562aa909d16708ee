import type { DecoderModules } from '../decoders/open.js';
import { transcodeKtx2 } from '../ktx2.js';
import type { Format } from '../names.js';
import { parseModel } from '../parse.js';
import type { Parser, Services } from '../services.js';
import { connect } from './messages.js';

// The worker is one file, so `import()` makes no request here. It only puts off running a module.
const PARSERS: Record<Format, () => Promise<Parser>> = {
  gltf: () => import('../gltf/parse.js'),
  glb: () => import('../gltf/parse.js'),
  obj: () => import('../obj/parse.js'),
  stl: () => import('../stl.js'),
  ply: () => import('../ply/parse.js'),
};

// The two large binaries stay out of this file: the page compiles them.
const DECODERS: { [Name in keyof DecoderModules]: () => Promise<DecoderModules[Name]> } = {
  Draco: async () => ({
    wasm: await call<WebAssembly.Module>('compileDecoder', 'Draco'),
    start: (await import('../decoders/draco-glue.js')).start,
  }),
  Basis: async () => ({
    wasm: await call<WebAssembly.Module>('compileDecoder', 'Basis'),
    start: (await import('../decoders/basis-glue.js')).start,
  }),
  meshopt: () => import('../decoders/meshopt.js'),
};

const services: Services = {
  readSideFile: (name) => call('readSideFile', name),
  loadParser: (format) => PARSERS[format](),
  loadDecoder: (name) => DECODERS[name](),
  textureSupport: () => call('textureSupport'),
  prefetch: (needs) => void call('prefetch', needs),
};

const call = connect(self as unknown as Worker, {
  ping: () => true,
  parse: (format: Format, bytes: Uint8Array) => parseModel(format, bytes, services),
  transcode: (bytes: Uint8Array, needsMipmaps: boolean) => transcodeKtx2(bytes, needsMipmaps, services),
});
