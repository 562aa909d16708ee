import { TimeoutError } from 'puppeteer-core';
import { installProbe } from './probe.js';

const SETTLE_MS = 400;
/** How long a page may take to draw its picture. */
export const PATIENCE_SECONDS = 40;

export const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

/** Runs in the page: times the frames in which the whole picture was drawn. */
async function timeFrames(milliseconds) {
  const { probe, WHOLE_PICTURE } = window;
  const start = probe.finish();
  probe.frames.length = probe.requests = probe.draws = 0;
  for (let frames = 0; frames < 5 || performance.now() - start < milliseconds; frames++)
    await probe.nextFrame();
  await new Promise((resolve) => setTimeout(resolve));
  const seconds = (probe.finish() - start) / 1000;
  const whole = probe.frames.filter((frame) => frame.vertices >= WHOLE_PICTURE);
  return {
    busy: whole.map((frame) => frame.busy),
    fps: whole.length / seconds,
    draws: probe.draws / (whole.length || seconds),
    requests: probe.requests / seconds,
  };
}

/** Runs in the page: times its `save`, from the call to the file. */
async function timeSaving() {
  const start = performance.now();
  const { size } = await window.save();
  return { saving: performance.now() - start, file: size / 1000 };
}

/** Opens a page, and tells whether its whole picture came in time. */
async function drawsPicture(page, url) {
  const timeout = PATIENCE_SECONDS * 1000;
  try {
    await page.goto(url, { timeout });
    await page.waitForFunction(() => window.probe.firstFrame, { polling: 100, timeout });
    return true;
  } catch (error) {
    if (error instanceof TimeoutError) return false;
    throw error;
  }
}

/** The processor time that the main thread has used so far. Only Chromium tells. */
async function threadTime(session) {
  const { metrics } = (await session?.send('Performance.getMetrics')) ?? {};
  return metrics?.find(({ name }) => name === 'ThreadTime').value * 1000;
}

/**
 * Opens one page in a fresh context, with an empty cache, and returns its figures, or nothing if it drew no picture.
 * Times are in milliseconds.
 */
export async function measure(
  browser,
  url,
  { vertices, textured, pictureHeight, frames = true, saves, milliseconds, screenshot, network },
) {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    page.on('pageerror', (error) => console.error(`${url}: ${error.message}`));
    page.on(
      'console',
      (message) => message.text().startsWith('gl-scene:') && console.error(`${url}: ${message.text()}`),
    );
    await page.setViewport({ width: 1000, height: 800 });
    await page.evaluateOnNewDocument(
      `window.WHOLE_PICTURE = ${vertices}; window.WAITS_FOR_IMAGE = ${!!textured}; window.PICTURE_HEIGHT = ${pictureHeight}; (${installProbe})()`,
    );
    // Starting the site's process is the browser's work, and the same for every library.
    await page.goto(new URL('/blank', url).href);
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (network) await page.emulateNetworkConditions(network);
    if (!(await drawsPicture(page, url))) return;
    const figures = await page.evaluate(() => ({
      firstFrame: window.probe.firstFrame,
      longestTask: window.probe.longestTask,
      files: performance.getEntriesByType('resource').filter(({ name }) => !name.endsWith('.ico')).length,
    }));
    const session = (await browser.version()).includes('Chrom') ? await page.createCDPSession() : undefined;
    if (frames) {
      await session?.send('Performance.enable');
      // The first spell is a warm-up.
      await page.evaluate(timeFrames, milliseconds / 2);
      const before = await threadTime(session);
      const { busy, ...rates } = await page.evaluate(timeFrames, milliseconds);
      const cpu = ((await threadTime(session)) - before) / busy.length;
      Object.assign(figures, rates, { frame: median(busy), cpu });
    }
    if (saves) Object.assign(figures, await page.evaluate(timeSaving));
    if (screenshot)
      await page.screenshot({ path: screenshot, clip: { x: 0, y: 0, width: 480, height: 360 } });
    if (session) {
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      Object.assign(figures, { heap: usedSize / 1e6, memory: (usedSize + backingStorageSize) / 1e6 });
    }
    return figures;
  } finally {
    await context.close();
  }
}
