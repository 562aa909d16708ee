// Runs gl-scene beside its peers in one browser, and prints a Markdown table for each case.
// npm run bench -- [--only REGEXP] [--peers REGEXP] [--runs N] [--seconds N] [--back-end llvmpipe|swiftshader|firefox]
//   [--pictures] saves each page at time 0 in .cache/bench, and compares it with ours; [--serve] only serves the pages;
//   [--record] writes the tables into bench/results.md.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { serve } from '../scripts/lib/server.js';
import { launchBrowser } from './browser.js';
import { cases } from './cases/index.js';
import { difference } from './difference.js';
import { makeFile } from './files.js';
import { measure, median } from './measure.js';
import { record } from './results.js';
import { tableOf } from './table.js';

const text = (value) => ({ type: 'string', default: value });
const { values: options } = parseArgs({
  options: {
    only: text(''),
    peers: text(''),
    runs: text('3'),
    seconds: text('1'),
    'back-end': text('llvmpipe'),
    pictures: { type: 'boolean' },
    record: { type: 'boolean' },
    serve: { type: 'boolean' },
  },
});
const OUTPUT = '.cache/bench';
const MACHINE = `${availableParallelism()} cores of ${cpus()[0].model.trim()}`;
const slug = (words) => words.replace(/\W+/g, '-').toLowerCase();
/** Whether the case in hand has a slow network. Text then goes out gzipped, as from any host. */
let compresses = false;

function send(type, plain) {
  const zipped = type.startsWith('text/') && gzipSync(plain, { level: 9 });
  return (request, response) => {
    const body = (compresses && zipped) || plain;
    if (body === zipped) response.setHeader('Content-Encoding', 'gzip');
    response.writeHead(200, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body) }).end(body);
  };
}

const routes = { '/blank': '<!doctype html>' };
// From memory, as the peers' scripts are.
for (const file of readdirSync('dist', { recursive: true }).filter((file) => file.endsWith('.js')))
  routes[`/dist/${file}`] = send('text/javascript', readFileSync(`dist/${file}`));
// Isolation gives the page its most precise clock.
const server = await serve({
  routes,
  headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
});

/** Serves one library's page for a case. Returns its address and its script, if that is not ours. */
async function publish(each, size, library) {
  for (const file of ['cube.glb', 'skinned.glb', ...(each.files?.(size) ?? [])])
    routes[`/files/${file}`] ??= send(
      file.endsWith('png') ? 'image/png' : 'application/octet-stream',
      await makeFile(file),
    );
  const { html, script } = await each.pages[library](size);
  const name = slug(`${each.name} ${size} ${library}`);
  routes[`/${name}/`] = send('text/html', html);
  if (script) routes[`/${name}/script.js`] = send('text/javascript', script);
  return {
    library,
    name,
    url: `${server.url}/${name}/`,
    script: script ?? readFileSync('dist/gl-scene.js'),
    runs: [],
  };
}

const browser = !options.serve && (await launchBrowser(options['back-end']));
const results = [];
mkdirSync(OUTPUT, { recursive: true });
for (const each of cases.filter(({ name }) => new RegExp(options.only, 'i').test(name))) {
  const rows = [];
  const runCount = each.runs ?? +options.runs;
  compresses = !!each.network;
  for (const size of each.sizes ?? [1]) {
    const libraries = Object.keys(each.pages).filter(
      (name) => name.startsWith('gl-scene') || new RegExp(options.peers, 'i').test(name),
    );
    const pages = [];
    for (const library of libraries) pages.push(await publish(each, size, library));
    if (!browser) {
      for (const { url } of pages) console.log(url);
      continue;
    }
    const settings = { ...each, vertices: each.vertices(size), milliseconds: options.seconds * 1000 };
    // Interleaved, so that a slow spell of the machine falls on every library alike.
    for (let run = 0; run < runCount; run++)
      for (const { url, runs } of pages)
        if (!runs.includes(undefined)) runs.push(await measure(browser, url, settings));
    for (const { library, name, url, script, runs } of pages) {
      if (runs.includes(undefined)) {
        rows.push({ size, library, isBlank: true });
        continue;
      }
      const screenshot = `${OUTPUT}/${name}.png`;
      if (options.pictures)
        await measure(browser, `${url}?still`, { ...settings, frames: false, saves: false, screenshot });
      const medians = Object.keys(runs[0]).map((figure) => [figure, median(runs.map((run) => run[figure]))]);
      rows.push({
        size,
        library,
        ...Object.fromEntries(medians),
        script: gzipSync(script, { level: 9 }).length / 1000,
        ...(options.pictures &&
          !pages[0].runs.includes(undefined) && {
            difference: await difference(browser, `${OUTPUT}/${pages[0].name}.png`, screenshot),
          }),
      });
    }
  }
  if (!browser) continue;
  const table = tableOf(
    each,
    rows,
    options['back-end'],
    `${runCount > 1 ? `Medians of ${runCount} runs` : 'One run'} in ${await browser.version()}, on ${MACHINE}.`,
  );
  console.log(table);
  if (options.record)
    await record(
      table,
      cases.map(({ name }) => name),
    );
  results.push({ name: each.name, rows });
}
if (browser) {
  writeFileSync(`${OUTPUT}/${options['back-end']}.json`, JSON.stringify(results, null, 1));
  await browser.close();
  server.close();
}
