import { readFileSync } from 'node:fs';

/** Two pixels are unlike when a channel differs by more than this, of 255. */
const TOLERANCE = 32;

/** The percentage of pixels in which two screenshots differ. The browser decodes them. */
export async function difference(browser, ...files) {
  const page = await browser.newPage();
  const compare = async (tolerance, ...pictures) => {
    const [a, b] = await Promise.all(
      pictures.map(async (base64) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
        context.drawImage(bitmap, 0, 0);
        return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
      }),
    );
    let unlike = 0;
    for (let at = 0; at < a.length; at += 4)
      if ([0, 1, 2].some((k) => Math.abs(a[at + k] - b[at + k]) > tolerance)) unlike++;
    return (400 * unlike) / a.length;
  };
  try {
    return await page.evaluate(compare, TOLERANCE, ...files.map((file) => readFileSync(file, 'base64')));
  } finally {
    await page.close();
  }
}
