import type { BlockFormat, ModelImage, TextureSupport } from '../shared/model.js';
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

/** Of Basis Universal's `transcoder_texture_format`. */
const CODES: Record<BlockFormat | 'rgba', number> = {
  etc1: 0,
  etc2: 1,
  bc1: 2,
  bc3: 3,
  bc7: 7,
  astc: 10,
  rgba: 13,
};

/**
 * The formats that lose least, in order. ETC1S is a part of ETC, as UASTC is of ASTC. BC7 still comes first: only
 * desktops have it, and their drivers may offer the other two only to unpack them.
 */
function preferences(isUastc: boolean, hasAlpha: boolean): BlockFormat[] {
  const etc = hasAlpha ? 'etc2' : 'etc1';
  return [
    'bc7',
    ...(isUastc ? (['astc', etc] as const) : ([etc, 'astc'] as const)),
    hasAlpha ? 'bc3' : 'bc1',
  ];
}

export interface TranscodeOptions extends TextureSupport {
  /** Whether a sampler reads the image's mipmaps. */
  needsMipmaps: boolean;
  /** Hears of the bytes before they are allocated. */
  spend(bytes: number): void;
}

/** Turns a KTX2 image into a format of the GPU's, or else its largest level that fits into plain pixels. */
export type Transcode = (
  bytes: Uint8Array,
  options: TranscodeOptions,
) => Promise<Pick<ModelImage, 'pixels' | 'blocks'>>;

export const start =
  (compiled: WebAssembly.Module): Transcode =>
  async (bytes, { formats, maxSize, needsMipmaps, spend }) => {
    // Each image gets a new instance, which frees its memory with it.
    const { calls, handle } = await instantiate(compiled, SYMBOLS);
    calls.initializeBasis();
    const file = calls['new KTX2File'](handle(bytes));
    const ask = (method: string, ...numbers: number[]): number =>
      calls[`KTX2File.${method}`](file, ...numbers);
    if (!ask('isValid') || !ask('startTranscoding')) throw new Error('Not a Basis image.');

    const sizeAt = (level: number): number[] =>
      ['getWidth', 'getHeight'].map((method) => Math.max(1, ask(method) >>> level));
    const transcode = (level: number, format: keyof typeof CODES): Uint8Array => {
      const [width, height] = sizeAt(level);
      const blockBytes = format === 'etc1' || format === 'bc1' ? 8 : 16;
      const length =
        format === 'rgba' ? width * height * 4 : Math.ceil(width / 4) * Math.ceil(height / 4) * blockBytes;
      spend(length);
      const data = new Uint8Array(length);
      if (!ask('transcodeImage', handle(data), level, 0, 0, CODES[format], 0, -1, -1))
        throw new Error('A damaged Basis image.');
      return data;
    };

    const count = ask('getLevels');
    let first = 0;
    while (first < count - 1 && Math.max(...sizeAt(first)) > maxSize) first++;
    const [width, height] = sizeAt(first);
    const hasAlpha = !!ask('getHasAlpha');
    const format = preferences(!!ask('isUASTC'), hasAlpha).find((each) => formats.includes(each));
    // A GPU takes only whole blocks, and can neither scale them nor make their mipmaps.
    const suits =
      width % 4 === 0 &&
      height % 4 === 0 &&
      Math.max(width, height) <= maxSize &&
      (count > 1 || !needsMipmaps);
    if (!format || !suits) return { pixels: { width, height, data: transcode(first, 'rgba') } };
    const chain = Math.min(count - first, 32 - Math.clz32(width | height));
    const levels = Array.from({ length: chain }, (_, k) => transcode(first + k, format));
    return { blocks: { format, width, height, hasAlpha, levels } };
  };
