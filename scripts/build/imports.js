import { readFileSync } from 'node:fs';

/** `import('./file.wasm?base64')` gives the file as text in a chunk, which loads from disk where fetch fails. */
export const base64Imports = () => ({
  name: 'base64-imports',
  load(id) {
    const [file, query] = id.split('?');
    if (query === 'base64') return `export default '${readFileSync(file, 'base64')}';`;
  },
});

/** Libraries name Node's modules in branches that a browser never takes. */
export const withoutNodeModules = () => ({
  name: 'without-node-modules',
  resolveId: (source) => (/^(node:.*|fs|path|crypto)$/.test(source) ? '\0nothing' : null),
  load: (id) => (id === '\0nothing' ? 'export default {};' : null),
});
