// All that is taken from Mediabunny. Its licence covers the files that hold its code, so this is a chunk of its own.
export {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from 'mediabunny';
