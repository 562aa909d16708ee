// The head of the classic builds: a loader for as much of AMD as rollup writes. It uses script tags, which also load
// from disk. A chunk finds `define` on its own tag, so no global can clash with RequireJS or another gl-scene.

/** `hash` ends the name of each chunk's file. `defineBundled` defines gl-scene and whatever else is in this file. */
// eslint-disable-next-line no-unused-vars -- classic.js adds the call.
function startLoader(hash, defineBundled) {
  // An <img name="currentScript"> would hide the document's own. A script loaded with type="module" has none.
  const script =
    Reflect.get(Document.prototype, 'currentScript', document) ??
    document.querySelector('script[src*=gl-scene]');
  const definitions = new Map();
  const requests = new Map();
  const instances = new Map([['loader', { load, urlOf, trust, isDefined: (id) => definitions.has(id) }]]);
  let policy;

  function define(id, needs, factory) {
    definitions.set(id, factory ? [needs, factory] : [[], needs]);
  }

  function urlOf(path) {
    // Only a script can make this a string. An element with that id makes it an object.
    const folder = self.glSceneFolder;
    try {
      return (
        typeof folder === 'string'
          ? new URL(folder.replace(/[^/]$/, '$&/') + path, location)
          : new URL(path, script.src)
      ).href;
    } catch {
      // The script stands inside the page.
      return path;
    }
  }

  function trust(url) {
    try {
      policy ??= self.trustedTypes.createPolicy('gl-scene', { createScriptURL: (text) => text });
      return policy.createScriptURL(url);
    } catch {
      // The browser has no Trusted Types, or the page refuses our policy and may well not need it.
      return url;
    }
  }

  function request(url) {
    if (requests.has(url)) return requests.get(url);
    const tag = document.createElement('script');
    tag.define = define;
    tag.nonce = script?.nonce;
    tag.crossOrigin = script?.crossOrigin;
    tag.src = trust(url);
    // A server may answer a missing file with a page, so only a definition counts as success.
    const ended = new Promise((resolve) => (tag.onload = tag.onerror = resolve)).then(() => {
      tag.remove();
      requests.delete(url);
    });
    requests.set(url, ended);
    document.head.append(tag);
    return ended;
  }

  const idOf = (path) => path.replace('./', '');
  const require = ([path], resolve, reject) => load(idOf(path)).then(resolve, reject);

  /** Runs a module once, however many files have carried it, and gives its exports. */
  function run(id) {
    if (!instances.has(id)) {
      const [needs, factory] = definitions.get(id);
      const exports = {};
      factory(...needs.map((path) => ({ exports, require })[path] ?? run(idOf(path))));
      instances.set(id, exports);
    }
    return instances.get(id);
  }

  /** Resolves to a module's exports. A failure rejects with the URL as its message, and is not remembered. */
  async function load(id, url = urlOf(`chunks/${id}-${hash}.js`)) {
    try {
      // This waits even for a module at hand, since the one that asks may not have finished running.
      await (definitions.has(id) || request(url));
      if (definitions.has(id)) return run(id);
    } catch (cause) {
      throw Error(url, { cause });
    }
    throw Error(url);
  }

  defineBundled(define);
  run('gl-scene');
}
