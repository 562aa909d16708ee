// Binomial's own build of Basis Universal, which three passes on. Nothing of three itself is used.
export { default as wasm } from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?base64';
export { start } from './basis-glue.js';
