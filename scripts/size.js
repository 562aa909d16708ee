// Holds dist/gl-scene.js to its budget, and checks that a plain page needs no other script.
// --modules lists what each module adds to the first script.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { STAND_INS } from '../test/support/stand-ins.js';
import { minify } from './build/minify.js';
import { launch, problemsOf, whenReady } from './lib/page.js';
import { serve } from './lib/server.js';

const SCRIPT = 'dist/gl-scene.js';
const BUDGET = 75_500;

const plainPage = (texture) => `<!doctype html><script src="/dist/gl-scene.js"></script>
  <gl-scene eye="-3 5 5" fov="30" controls alt="A crate turning under a lamp">
    <gl-light type="point" position="2 3 2"></gl-light>
    <gl-light type="ambient" intensity="0.2"></gl-light>
    <gl-mesh shape="cube" rotation="0 30*t 0"><gl-texture ${texture}></gl-texture></gl-mesh>
  </gl-scene>`;

const crate = (_, response) => response.setHeader('Content-Type', 'image/png').end(STAND_INS['.png']);

/** At gzip's default level, which is what most servers use. */
const gzipped = (content) => gzipSync(content).length;
const print = (bytes, label) => console.log(`${bytes.toLocaleString('en').padStart(8)}  ${label}`);

/** Every script that a browser fetches to draw the plain page. */
async function fetchedScripts(texture) {
  const server = await serve({ routes: { '/': plainPage(texture), '/crate.png': crate } });
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.goto(server.url, { timeout: 120_000 });
    await whenReady(page);
    await page.waitForNetworkIdle({ timeout: 120_000 });
    const [problem] = await problemsOf(page);
    if (problem) throw new Error(`The plain page has a problem: ${problem.message}`);
    if (!(await page.$eval('gl-scene', (scene) => scene.stats?.triangles)))
      throw new Error('Nothing was drawn.');
    return server.requests.filter((path) => path.endsWith('.js')).map((path) => path.slice(1));
  } finally {
    await browser.close();
    server.close();
  }
}

/** Estimates each module's share as what the script, minified a module at a time, shrinks by without it. */
async function printModules() {
  const modules = [];
  for (const [id, code] of JSON.parse(readFileSync('.cache/first-script.json', 'utf8'))) {
    if (code) modules.push({ id: relative('.', id.replace('\0', '')), code: await minify(code) });
  }
  const sizeWithout = (left) =>
    gzipped(modules.flatMap((module) => (module === left ? [] : module.code)).join(''));
  const whole = sizeWithout();
  const shares = modules.map((module) => ({ ...module, share: whole - sizeWithout(module) }));
  const scale = gzipped(readFileSync(SCRIPT)) / shares.reduce((sum, { share }) => sum + share, 0);
  for (const { id, share } of shares.sort((a, b) => b.share - a.share)) print(Math.round(share * scale), id);
  print(gzipped(readFileSync(SCRIPT)), SCRIPT);
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

function checkBudget() {
  const bytes = gzipped(readFileSync(SCRIPT));
  print(bytes, `bytes gzipped in ${SCRIPT} (budget ${BUDGET.toLocaleString('en')})`);
  if (bytes > BUDGET)
    fail(`That is ${bytes - BUDGET} too many. \`npm run size -- --modules\` shows where they go.`);
}

async function checkPlainPage(texture) {
  const others = (await fetchedScripts(texture)).filter((file) => file !== SCRIPT);
  const scene = `A lit, turning scene with controls and ${texture}`;
  if (others.length) fail(`${scene} must need no other script, but fetched ${others.join(', ')}`);
  else console.log(`${scene} needs no other script.`);
}

if (process.argv.includes('--modules')) await printModules();
else {
  checkBudget();
  for (const texture of ['src="crate.png"', 'pattern="bricks"']) await checkPlainPage(texture);
}
