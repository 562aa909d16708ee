import { isDefined, load, trust, urlOf } from 'loader';

/** Addresses of copies of the workers' code, by path. */
const copies = {};

/** Starts the worker in a file of the classic build. */
export async function startWorker(path) {
  const url = urlOf(path);
  const isOfThisOrigin = url.startsWith('http') && new URL(url).origin === origin;
  if (isOfThisOrigin && !isDefined(path)) return new Worker(trust(url));
  // A worker's script must be of the page's origin. In a page the file acts as a chunk that exports its code.
  const { run } = await load(path, url);
  copies[path] ??= URL.createObjectURL(new Blob([`(${run})()`], { type: 'text/javascript' }));
  return new Worker(trust(copies[path]));
}
