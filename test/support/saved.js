// For the page tests of what `toBlob` makes.
import { whenReady } from './pages.js';

export const sceneOf = (content, attributes = '') => `<gl-scene ${attributes}>${content}</gl-scene>`;

/** Replaces a page's content, and waits until it is drawn. */
export async function show(page, markup) {
  await page.evaluate((markup) => (document.body.innerHTML = markup), markup);
  await whenReady(page);
}

/** The bytes of a file of the first scene. The page keeps it, at the address `window.saved`. */
export async function savedFile(page, options) {
  const address = await page.$eval(
    'gl-scene',
    async (scene, options) => {
      const blob = await scene.toBlob(options);
      if (blob.type !== options.type) throw new Error(`The file is of the type "${blob.type}".`);
      window.saved = URL.createObjectURL(blob);
      const reader = new FileReader();
      reader.readAsDataURL(blob);
      return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
    },
    options,
  );
  return Buffer.from(address.split(',')[1], 'base64');
}

/** Why `toBlob` rejects, with the error's name. */
export const refusalOf = (page, options) =>
  page.$eval(
    'gl-scene',
    (scene, options) => scene.toBlob(options).then(() => 'It was made.', String),
    options,
  );
