// The part that is used. The published types bring in Node's, whose timers are not the browser's.
declare module 'papaparse' {
  interface Result {
    data: string[][];
    errors: { row: number }[];
  }

  interface Options {
    delimiter: string;
    newline?: string;
    preview?: number;
    chunkSize?: number;
    chunk?(result: Result, parser: { pause(): void; resume(): void }): void;
    complete?(): void;
  }

  const Papa: { parse(text: string, options: Options): Result };
  export default Papa;
}
