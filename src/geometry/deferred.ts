/**
 * Puts off building a search tree until the data has stood still for `patience` searches, which is about what the
 * tree costs. Returns the function to call for each search, which gives the tree once there is one.
 */
export function deferred<T>(patience: number, build: () => T): () => T | undefined {
  let searches = 0;
  let tree: T | undefined;
  return () => (++searches === patience ? (tree = build()) : tree);
}
