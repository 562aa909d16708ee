import type { DecoderName, LoadDecoder } from './decoders/open.js';
import type { Format } from './names.js';
import type { Model, ModelPart, PartSource, ReadSideFile, TextureSupport } from './shared/model.js';

/** What a model will ask for besides its own file. A side file is listed once for each time that it is read. */
export interface Needs {
  sideFiles: string[];
  decoders: DecoderName[];
}

/** What each format's module exports. */
export interface Parser {
  parse(bytes: Uint8Array, services: Services): Promise<Model>;
}

export type ReadPart = (source: PartSource) => ModelPart;

export interface GltfParser extends Parser {
  readPart: ReadPart;
}

/** All that a parser takes from outside. The page and the worker each supply their own. They reject with faults. */
export interface Services {
  readSideFile: ReadSideFile;
  loadParser(format: Format): Promise<Parser>;
  loadDecoder: LoadDecoder;
  textureSupport(): Promise<TextureSupport>;
  /** Asks for all of these at once. A failure shows only when the thing itself is read. */
  prefetch(needs: Needs): void;
}
