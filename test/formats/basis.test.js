import { start, SYMBOLS } from '../../src/formats/decoders/basis-glue.ts';
import { KTX2 } from '../models/compressed.js';
import { expect } from '../support/index.js';

const download = (name) => fetch(`/node_modules/three/examples/jsm/libs/basis/${name}`);

describe('the Basis transcoder', () => {
  it('is linked by the short names that its own script uses', async () => {
    const script = (await (await download('basis_transcoder.js')).text()).replace(/\s/g, '');
    const find = (pattern) => script.match(pattern)?.[1];
    const table = find(/wasmImports=\{(.*?)\}/);
    const shortNames = new Map(table.split(',').map((entry) => entry.split(':_').reverse()));
    expect(SYMBOLS, 'SYMBOLS in basis-glue.ts must follow the binary').to.eql({
      imports: Object.fromEntries(Object.keys(SYMBOLS.imports).map((name) => [name, shortNames.get(name)])),
      exports: {
        memory: find(/wasmMemory=wasmExports\["(\w+)"/),
        table: find(/wasmTable=wasmExports\["(\w+)"/),
        constructors: find(/wasm_call_ctors=wasmExports\["(\w+)"/),
      },
    });
  });

  it('grows its heap for a file that is larger than it', async () => {
    const compiled = await WebAssembly.compile(await (await download('basis_transcoder.wasm')).arrayBuffer());
    const bytes = new Uint8Array(2 ** 25);
    bytes.set(Uint8Array.from(atob(KTX2.ETC1S), (character) => character.charCodeAt(0)));
    let spent;
    const options = { formats: [], maxSize: 4096, spend: (length) => (spent = length) };
    const { width, height, data } = (await start(compiled)(bytes, options)).pixels;
    expect([width, height, spent]).to.eql([8, 8, 256]);
    expect(data[0]).to.be.above(240);
  });
});
