// The head of the classic script. The build fills in __VERSION and __BUNDLED (the chunks inside the file, if any).
// A chunk is `[body, ...names of the chunks that it needs]`. Its file hands it, and those chunks, to its own
// <script> element, so there is no global to clash with RequireJS or with another copy of gl-scene.
/* global __VERSION, __BUNDLED */

// A script loaded with type="module" has no currentScript.
const __script = document.currentScript ?? document.querySelector('script[src*=gl-scene]');
const exports = [];
const __chunks = { '': exports };
/** Chunks that came inside another file. */
const __atHand = __BUNDLED ?? {};
let __policy;

// The version keeps a cache from pairing this script with the chunks of another build.
const __urlOf = (name) => new URL(`chunks/${name}.js?${__VERSION}`, __script.src).href;

const __trust = (url) => {
  try {
    __policy ??= self.trustedTypes.createPolicy('gl-scene', { createScriptURL: (text) => text });
    return __policy.createScriptURL(url);
  } catch {
    // The browser has no Trusted Types, or the page refuses our policy and may well not need it.
    return url;
  }
};

const __load = (name) =>
  (__chunks[name] ??= new Promise((define, fail) => {
    if (__atHand[name]) return define(__atHand[name]);
    const tag = document.createElement('script');
    tag.define = (chunk, others) => define(chunk, Object.assign(__atHand, others));
    tag.nonce = __script.nonce;
    tag.crossOrigin = __script.crossOrigin;
    tag.src = __trust(__urlOf(name));
    // By `load` a real chunk has called define, and failing does nothing.
    tag.onload = tag.onerror = () => fail(tag.remove());
    document.head.append(tag);
  })
    .then(async ([body, ...needs]) => body(__loader, {}, ...(await Promise.all(needs.map(__load)))))
    .catch((cause) => {
      delete __chunks[name];
      throw Error(__script.src ? __urlOf(name) : name, { cause });
    }));

const __loader = [__load, __urlOf, __trust, __BUNDLED];
