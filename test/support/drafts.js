// For the tests of the playground's drafts.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { sceneOf } from './figures.js';
import { newPage, writeFiles } from './pages.js';
import { drawn, markupOf, redrawn, textsOf } from './playground.js';

export const named = (alt, content = '<gl-mesh></gl-mesh>') => sceneOf(content, `alt="${alt}"`);
export const titlesOf = async (page) =>
  (await textsOf(page, '#drafts option')).map((text) => text.split(' · ')[0]);

export async function chooseDraft(page, title) {
  const id = await page.$eval(`#drafts option::-p-text(${title})`, (option) => option.value);
  return redrawn(page, () => page.select('#drafts', id));
}

/** Fills the site's storage as docs/playground.md describes it. */
export async function store(t, folder, content) {
  const page = await newPage(t);
  await page.goto(`${folder}/embed.html`);
  await page.evaluate(async ({ localStorage: texts, files = {} }) => {
    Object.assign(localStorage, texts);
    const request = indexedDB.open('gl-scene-playground');
    request.onupgradeneeded = () => request.result.createObjectStore('files');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction('files', 'readwrite');
    for (const [key, { type, base64 }] of Object.entries(files)) {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      transaction.objectStore('files').put(new Blob([bytes], { type }), key);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, content);
}

/** The path of a new file on disk. */
export const fileOf = (t, name, content) => join(writeFiles(t, { [name]: content }), name);

export const press = (page, selector) => redrawn(page, () => page.click(selector));

export const isShown = (page, selector) => page.$eval(selector, (element) => !element.hidden);

export async function reload(page) {
  await page.bringToFront();
  await page.reload();
  return drawn(page);
}

export async function assertShows(page, markup, paths = []) {
  assert.deepEqual([await markupOf(page), await textsOf(page, '#files code')], [markup, paths]);
}

/** Waits until the menu has exactly these drafts, the newest first. */
export const untilListed = (page, titles) =>
  page.waitForFunction(
    (titles) =>
      [...document.querySelector('#drafts')].map(({ text }) => text.split(' · ')[0]).join() === titles,
    { polling: 'mutation' },
    titles.join(),
  );

export const countStoredFiles = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('gl-scene-playground'));
    return result(database.transaction('files').objectStore('files').count());
  });
