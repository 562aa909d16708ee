// For the whole-page tests in test/pages, which run in Node and drive Chromium.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch, problemsOf, whenReady } from '../../scripts/lib/page.js';
import { serve } from '../../scripts/lib/server.js';

export { launch, problemsOf, whenReady };

/** The built script, for a page on disk. */
export const SCRIPT_ON_DISK = pathToFileURL('dist/gl-scene.js').href;

let browser;
after(async () => (await browser)?.close());

/** Serves the project until the test `t` ends. Takes `{ root, headers, routes }`; gives `{ url, requests }`. */
export async function startServer(t, options) {
  const server = await serve(options);
  t.after(server.close);
  return server;
}

/** Writes `{ name: content }` into a folder that lasts until the test `t` ends, and returns the folder. */
export function writeFiles(t, files) {
  const folder = mkdtempSync(join(tmpdir(), 'gl-scene-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/**
 * A blank Puppeteer page that closes when the test `t` ends. An uncaught error, or a problem whose code is not in
 * `allow`, then fails the test. `page.logs` holds the console's lines and `page.violations` those of the CSP.
 * The function `beforeLoad` runs in the page ahead of its own scripts.
 */
export async function newPage(t, { allow = [], viewport, beforeLoad } = {}) {
  const page = await (await (browser ??= launch())).newPage();
  const faults = [];
  Object.assign(page, { logs: [], violations: [] }).setDefaultTimeout(120_000);
  page.on('pageerror', (error) => faults.push(`uncaught ${error.stack ?? error}`));
  page.on('console', (message) => {
    const [, kind, code, text] = message.text().match(/^test-(problem|violation) (\S+) ([^]*)/) ?? [];
    if (!kind) page.logs.push(message.text());
    else if (kind === 'violation') page.violations.push(`${code} ${text}`);
    else if (!allow.includes(code)) faults.push(`${code}: ${text}`);
  });
  await page.evaluateOnNewDocument(() => {
    addEventListener('gl-problem', ({ detail }) =>
      console.debug(`test-problem ${detail.code} ${detail.message}`),
    );
    addEventListener('securitypolicyviolation', (event) =>
      console.debug(`test-violation ${event.effectiveDirective} ${event.blockedURI}`),
    );
  });
  if (beforeLoad) await page.evaluateOnNewDocument(beforeLoad);
  if (viewport) await page.setViewport(viewport);
  // An `after` hook that throws skips those added later, so this one waits for the rest to be added.
  t.after(async () => {
    if (!page.isClosed()) await page.close();
    t.after(() => assert.deepEqual(faults, []));
  });
  return page;
}

/** Like `newPage`, but goes to a URL or a file and waits until its scenes are drawn. */
export async function openPage(t, address, options) {
  const page = await newPage(t, options);
  await page.goto(/^(https?|file):/.test(address) ? address : pathToFileURL(address).href);
  await whenReady(page);
  return page;
}

/** `[r, g, b, a]` at a drawn pixel, by default the centre, of the scene or view that `selector` finds. */
export const pixelAt = (page, selector = 'gl-scene', x, y) =>
  page.$eval(
    selector,
    (element, x, y) => {
      const canvas = element.shadowRoot.querySelector('canvas');
      const context = document.createElement('canvas').getContext('2d');
      context.drawImage(canvas, -Math.floor(x ?? canvas.width / 2), -Math.floor(y ?? canvas.height / 2));
      return [...context.getImageData(0, 0, 1, 1).data];
    },
    x,
    y,
  );
