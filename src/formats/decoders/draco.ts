export { default as wasm } from 'draco3dgltf/draco_decoder_gltf.wasm?base64';
export { start } from './draco-glue.js';
