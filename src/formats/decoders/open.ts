import type { MeshoptDecoder } from 'meshoptimizer/decoder';
import { fault, isFault } from '../../problems/fault.js';
import { bytesOfBinary } from '../shared/data-url.js';
import type { Transcode } from './basis-glue.js';
import type { DecodeDraco } from './draco-glue.js';

/** Each decoder, ready for use. */
interface Decoders {
  Draco: DecodeDraco;
  Basis: Transcode;
  meshopt: typeof MeshoptDecoder;
}

export type DecoderName = keyof Decoders;

interface DecoderModule<Decoder> {
  /** As base64, which a page opened from disk can load, or compiled. Left out where the decoder holds its own. */
  wasm?: string | WebAssembly.Module;
  start(compiled: WebAssembly.Module): Decoder | Promise<Decoder>;
}

export type DecoderModules = { [Name in DecoderName]: DecoderModule<Decoders[Name]> };
export type LoadDecoder = <Name extends DecoderName>(name: Name) => Promise<DecoderModules[Name]>;

const compiled: Partial<Record<DecoderName, Promise<WebAssembly.Module>>> = {};

async function compileBase64(name: DecoderName, base64: string): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytesOfBinary(atob(base64)));
  } catch {
    throw fault('decoder-blocked', name);
  }
}

/** Loads a decoder's module, with its binary compiled once for the page. */
export async function prepareDecoder<Name extends DecoderName>(
  name: Name,
  loadDecoder: LoadDecoder,
): Promise<DecoderModule<Decoders[Name]> & { wasm?: WebAssembly.Module }> {
  const { wasm, start }: DecoderModule<Decoders[Name]> = await loadDecoder(name).catch((error: unknown) => {
    const isMissing = isFault(error) && error.code === 'missing-chunk';
    throw isMissing ? fault('missing-decoder', name, error.details[0] as string) : error;
  });
  return {
    start,
    wasm: typeof wasm === 'string' ? await (compiled[name] ??= compileBase64(name, wasm)) : wasm,
  };
}

export async function openDecoder<Name extends DecoderName>(
  name: Name,
  loadDecoder: LoadDecoder,
): Promise<Decoders[Name]> {
  const { wasm, start } = await prepareDecoder(name, loadDecoder);
  return start(wasm!);
}
