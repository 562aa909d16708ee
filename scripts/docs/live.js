// Draws the manual's examples. Each is a page in a frame, so that its ids and its inputs' names are its own.
import { mkdirSync, writeFileSync } from 'node:fs';
import { samples, withScene } from './examples.js';
import { importSource } from './source.js';

const { packLink } = await importSource('demo/playground/shared/link.ts');

/** The lines of a whole page that the frame and the playground supply themselves. */
const PAGE_LINES = /^(<!doctype|<meta |<title>|<script src="[^"]*gl-scene[^"]*").*\n+/gim;
const FILE_NAME = /(?<=\s(?:src|ar-src|poster|data|environment|skybox)=")[\w/-]+\.\w+(?=")/g;

const framePage = (markup) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Example · gl-scene</title>
<link rel="icon" href="../../../demo/icon.svg">
<link rel="stylesheet" href="../example.css">
<script src="../frames.js"></script>
<script src="../../gl-scene.js"></script>
<main>
${markup}
</main>
</html>
`;

function writeFrame(name, markup) {
  mkdirSync('dist/docs/examples', { recursive: true });
  writeFileSync(`dist/docs/examples/${name}.html`, framePage(markup));
  const kind = markup.includes('mode="scroll"') ? ' class="scrolls"' : '';
  return `<iframe src="examples/${name}.html" title="The example, drawn" loading="lazy" allow="fullscreen *; xr-spatial-tracking *"${kind}></iframe>`;
}

/** The HTML that follows an example's listing. One that names a file which the site lacks is not drawn, and says so. */
export async function liveExample(name, listing) {
  const markup = withScene(listing.replace(PAGE_LINES, '')).replace(
    FILE_NAME,
    (file) => samples[file] ?? file,
  );
  const lacking = markup.match(FILE_NAME)?.map((file) => `<code>${file}</code>`);
  const link = `<a href="../../demo/playground.html${await packLink(markup)}">Open in the playground</a>`;
  const [frame, caption] = lacking
    ? ['', `${link}, and drop in your own ${lacking.join(' and ')}.`]
    : [writeFrame(name, markup), link];
  return `<figure class="example">${frame}<figcaption>${caption}</figcaption></figure>\n`;
}
