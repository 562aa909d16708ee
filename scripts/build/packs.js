// A chunk's file also carries the chunks that it imports, so that a feature takes one request and not a chain of them.

/** For each chunk that `import()` asks for, the file names of the chunks that travel with it. */
export function packsOf(bundle) {
  const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
  const withImports = (file, found = new Set()) => {
    if (!found.has(file)) {
      found.add(file);
      for (const each of bundle[file].imports) withImports(each, found);
    }
    return found;
  };
  const askers = (file) =>
    chunks
      .filter(({ fileName, dynamicImports }) => fileName !== file && dynamicImports.includes(file))
      .map(({ fileName }) => fileName);
  const entry = chunks.find(({ isEntry }) => isEntry).fileName;

  return new Map(
    chunks
      .filter(({ fileName, isEntry }) => !isEntry && askers(fileName).length)
      .map(({ fileName }) => {
        // What every chunk that asks for it has imported is there already.
        const isThere = (file) => askers(fileName).every((asker) => withImports(asker).has(file));
        const needs = [...withImports(fileName)].filter((file) => file !== fileName && file !== entry);
        return [fileName, needs.filter((file) => !isThere(file))];
      }),
  );
}
