import type { ModelImage } from '../shared/model.js';
import { instantiate, type Symbols } from './embind.js';

/** The build's short names. A test holds them to the script that comes with the binary. */
export const SYMBOLS: Symbols = {
  imports: {
    __cxa_throw: 'K',
    _abort_js: 'G',
    _embind_register_class: 'w',
    _embind_register_class_constructor: 'v',
    _embind_register_class_function: 'd',
    _embind_register_emval: 'H',
    _embind_register_function: 'i',
    _emscripten_memcpy_js: 'F',
    _emval_as: 'n',
    _emval_call: 'q',
    _emval_call_method: 'p',
    _emval_get_global: 'x',
    _emval_get_method_caller: 'j',
    _emval_get_module_property: 'r',
    _emval_get_property: 'g',
    _emval_new_cstring: 'h',
    emscripten_resize_heap: 'D',
  },
  exports: { memory: 'L', table: 'P', constructors: 'M' },
};

/** Of Basis Universal's `transcoder_texture_format`, which also has the GPUs' compressed formats. */
const RGBA32 = 13;

/** Unpacks the largest level of a KTX2 image. `spend` hears of the bytes before they are allocated. */
export type Transcode = (bytes: Uint8Array, spend: (bytes: number) => void) => Promise<ModelImage['pixels']>;

export const start =
  (compiled: WebAssembly.Module): Transcode =>
  async (bytes, spend) => {
    // Each image gets a new instance, which frees its memory with it.
    const { calls, handle } = await instantiate(compiled, SYMBOLS);
    calls.initializeBasis();
    const file = calls['new KTX2File'](handle(bytes));
    const ask = (method: string, ...numbers: number[]): number =>
      calls[`KTX2File.${method}`](file, ...numbers);
    if (!ask('isValid')) throw new Error('Not a Basis image.');
    const width = ask('getWidth') >>> 0;
    const height = ask('getHeight') >>> 0;
    spend(width * height * 4);
    const data = new Uint8Array(width * height * 4);
    if (!ask('startTranscoding') || !ask('transcodeImage', handle(data), 0, 0, 0, RGBA32, 0, -1, -1)) {
      throw new Error('A damaged Basis image.');
    }
    return { width, height, data };
  };
