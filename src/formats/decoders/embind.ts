// Calls C++ that was compiled with Emscripten's Embind, by the names that the binary registers. Emscripten's own
// script builds functions from text, which strict pages forbid. This much of it passes numbers and typed arrays.

const PAGE_BYTES = 65536;
/** The heap grows by this much more than is asked, so that it grows seldom. */
const SPARE_PAGES = 64;
/** Lower handles stand for constants such as `undefined`. */
const FIRST_HANDLE = 10;
const ARGUMENT_BYTES = 8;

type Call = (...numbers: number[]) => number;
type JsFunction = (...inputs: unknown[]) => unknown;

/** What a minified binary calls its imports and exports. Imports that are not listed do nothing. */
export interface Symbols {
  imports: Record<keyof ReturnType<typeof createRuntime>['imports'], string>;
  exports: Record<'memory' | 'table' | 'constructors', string>;
}

export interface Bindings {
  /** Functions by name, `new Class`, and `Class.method`, which takes what `new Class` gave as its first argument. */
  calls: Record<string, Call>;
  /** A number by which C++ can refer to a JavaScript value, for as long as the instance lives. */
  handle(value: unknown): number;
}

function createRuntime(memory: () => WebAssembly.Memory, table: () => WebAssembly.Table) {
  const heap = (): Uint8Array => new Uint8Array(memory().buffer);
  const word = (address: number): number => new DataView(memory().buffer).getUint32(address, true);
  const text = (address: number): string =>
    String.fromCharCode(...heap().subarray(address, heap().indexOf(0, address)));

  const values: unknown[] = new Array(FIRST_HANDLE);
  const handle = (value: unknown): number => values.push(value) - 1;
  const property = (object: number, key: string): unknown => Reflect.get(values[object] as object, key);

  const calls: Record<string, Call> = {};
  const classNames = new Map<number, string>();
  const bind = (name: string, invoker: number, target: number): void => {
    calls[name] = (...numbers) => table().get(invoker)(target, ...numbers);
  };

  let handleType = 0;
  /** The argument types of each call that C++ makes to JavaScript. */
  const signatures: number[][] = [];
  const readArguments = (signature: number, list: number): unknown[] =>
    signatures[signature].map((type, i) => {
      const number = word(list + i * ARGUMENT_BYTES);
      return type === handleType ? values[number] : number;
    });
  const giveUp = (): never => {
    throw new Error('The WebAssembly code gave up.');
  };

  const imports = {
    _embind_register_emval: (type) => void (handleType = type),
    _embind_register_class: (type, ...rest) => void classNames.set(type, text(rest[9])),
    _embind_register_class_constructor: (type, _count, _types, _signature, invoker, target) =>
      bind(`new ${classNames.get(type)}`, invoker, target),
    _embind_register_class_function: (type, name, _count, _types, _signature, invoker, target) =>
      bind(`${classNames.get(type)}.${text(name)}`, invoker, target),
    _embind_register_function: (name, _count, _types, _signature, invoker, target) =>
      bind(text(name), invoker, target),

    // C++ uses JavaScript values only to copy bytes: `new Uint8Array(HEAP8.buffer, start, length)`, then `set`.
    _emval_new_cstring: (address) => handle(text(address)),
    _emval_get_global: () => handle(Uint8Array),
    _emval_get_module_property: () => handle(heap()),
    _emval_get_property: (object, key) => handle(property(object, values[key] as string)),
    _emval_as: (value) => values[value] as number,
    // The first type is that of the result.
    _emval_get_method_caller: (count, types) =>
      signatures.push(Array.from({ length: count - 1 }, (_, i) => word(types + 4 * (i + 1)))) - 1,
    _emval_call: (signature, constructor, _destructors, list) =>
      handle(Reflect.construct(values[constructor] as JsFunction, readArguments(signature, list))),
    _emval_call_method: (signature, object, name, _destructors, list) =>
      void (property(object, text(name)) as JsFunction).apply(values[object], readArguments(signature, list)),

    _emscripten_memcpy_js: (target, source, length) =>
      void heap().copyWithin(target, source, source + length),
    emscripten_resize_heap: (size) =>
      +!!memory().grow(Math.ceil(((size >>> 0) - heap().length) / PAGE_BYTES) + SPARE_PAGES),
    _abort_js: giveUp,
    __cxa_throw: giveUp,
  } satisfies Record<string, (...numbers: number[]) => number | void>;
  return { imports, calls, handle };
}

export async function instantiate(compiled: WebAssembly.Module, symbols: Symbols): Promise<Bindings> {
  const { imports, calls, handle } = createRuntime(
    () => exports[symbols.exports.memory] as WebAssembly.Memory,
    () => exports[symbols.exports.table] as WebAssembly.Table,
  );
  const wanted = WebAssembly.Module.imports(compiled);
  const linked: WebAssembly.ModuleImports = Object.fromEntries(wanted.map(({ name }) => [name, () => 0]));
  for (const [name, short] of Object.entries(symbols.imports))
    linked[short] = imports[name as keyof typeof imports];
  const { exports }: WebAssembly.Instance = await WebAssembly.instantiate(compiled, {
    [wanted[0].module]: linked,
  });
  // They register the functions and classes.
  (exports[symbols.exports.constructors] as Call)();
  return { calls, handle };
}
