import { build } from 'esbuild';

/** The exports of a TypeScript file, which Node cannot import by itself. */
export async function importSource(file) {
  const options = { entryPoints: [file], bundle: true, format: 'esm', write: false };
  const [{ text }] = (await build(options)).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
