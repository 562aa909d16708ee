// npm run site: builds the demo, the library and the manual into site/, which any static host can serve.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from './lib/setup.js';

/** What only a bundler or a compiler reads. */
const NOT_FOR_BROWSERS = /^dist[\\/](modules|index\.|jsx\.)|^demo[\\/](playground|viewer)$/;

build();
rmSync('site', { recursive: true, force: true });
for (const path of ['demo', 'dist', 'custom-elements.json', 'LICENSE']) {
  cpSync(path, `site/${path}`, { recursive: true, filter: (file) => !NOT_FOR_BROWSERS.test(file) });
}
writeFileSync(
  'site/index.html',
  `<!doctype html>
<html lang="en">
<meta http-equiv="refresh" content="0; url=demo/index.html">
<title>gl-scene</title>
<a href="demo/index.html">gl-scene</a>
</html>
`,
);
console.log('The site is in site/');
