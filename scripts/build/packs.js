// A chunk's file also carries the chunks that it imports, so that an import() takes one request and not a chain of them.

/** A map from each chunk that `import()` asks for to the chunks in its file, itself first. */
export function packsOf(chunks) {
  const named = (fileName) => chunks.find((chunk) => chunk.fileName === fileName) ?? [];

  function withImports(chunk) {
    const found = new Set([chunk]);
    for (const { imports } of found) for (const each of imports.flatMap(named)) found.add(each);
    return [...found];
  }

  /** The chunks that a page can ask for while it still lacks `absent`. */
  function reachableWithout(absent) {
    const reached = new Set(chunks.filter(({ isEntry }) => isEntry));
    for (const chunk of reached) {
      const loaded = withImports(chunk);
      if (loaded.includes(absent)) continue;
      for (const each of loaded.flatMap(({ dynamicImports }) => dynamicImports.flatMap(named)))
        reached.add(each);
    }
    return reached;
  }

  const askersLacking = new Map(chunks.map((chunk) => [chunk, reachableWithout(chunk)]));
  const packOf = (chunk) =>
    withImports(chunk).filter((each) => !each.isEntry && askersLacking.get(each).has(chunk));
  return new Map(chunks.map((chunk) => [chunk, packOf(chunk)]).filter(([, pack]) => pack.length));
}
