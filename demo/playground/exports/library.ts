import { make } from '../shared/dom.js';

/** The glTF extension that needs each decoder, by the name of the decoder's file. */
export const DECODERS = { draco: 'KHR_draco_mesh_compression', basis: 'KHR_texture_basisu' };

/** The code that makes videos. */
export const ENCODER = 'encoder';

/** All that a page gets only if it can use it. */
export const EXTRAS = [...Object.keys(DECODERS), ENCODER];

/** What closes the library's list of modules. The build fills it in. */
declare const LIBRARY_END: string;

const folder = (document.currentScript as HTMLScriptElement).src;

/** A page on disk cannot fetch, so the build wraps each text in a script that hands it over. */
function loadText(name: string): Promise<string> {
  const src = new URL(`${name}.js`, folder).href;
  return new Promise((give, fail) => {
    const script = make('script', { src });
    // After `give`, failing does nothing.
    script.onload = script.onerror = () => {
      script.remove();
      fail(Error(`${src} could not be loaded. Check the connection, and that the dist folder is whole.`));
    };
    document.head.append(Object.assign(script, { give }));
  });
}

/** The code of gl-scene.full.js with its licences, and with these of `EXTRAS` inside. */
export async function libraryText(extras: string[]): Promise<string> {
  const pieces = await Promise.all(['library', ...extras].map(loadText));
  return pieces.join('\n') + LIBRARY_END;
}
