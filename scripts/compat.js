// npm run compat: holds the source, the demo and the builds to the oldest browsers, by MDN's tables. Build first.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'acorn';
import { ACCEPTED } from './compat/accepted.js';
import { newFeaturesIn } from './compat/apis.js';
import { newCss } from './compat/css.js';
import { browsersLacking } from './compat/support.js';
import { EDITION } from './lib/browsers.js';

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((file) => `${folder}/${file.replaceAll('\\', '/')}`)
    .filter((file) => pattern.test(file));
const read = (file) => readFileSync(file, 'utf8');

const sources = [
  ...filesIn('src', /\.ts$/),
  ...filesIn('demo', /\.ts$/),
  ...filesIn('scripts/build/runtime', /\.js$/),
];
/** Between them these hold every bundled library. */
const bundles = [
  'dist/gl-scene.full.js',
  ...['playground', 'embed', 'viewer'].map((name) => `dist/playground/${name}.js`),
];

function syntaxErrorIn(file) {
  const sourceType = /^dist\/(modules\/|index|jsx)/.test(file) ? 'module' : 'script';
  try {
    parse(read(file), { ecmaVersion: EDITION, sourceType });
    return [];
  } catch ({ message }) {
    return `${file} is not ES${EDITION}: ${message}`;
  }
}

const isAccepted = ({ feature, file }) =>
  ACCEPTED.some(
    ([features, files]) =>
      features.test(feature) &&
      (files.test(file) || (bundles.includes(file) && sources.some((source) => files.test(source)))),
  );

const uses = [
  ...newFeaturesIn([...sources, ...bundles]),
  ...filesIn('demo', /\.css$/).flatMap((file) => newCss(read(file)).map((use) => ({ ...use, file }))),
];
const complaints = new Set([
  ...filesIn('dist', /\.js$/).flatMap(syntaxErrorIn),
  ...uses
    .filter((use) => !isAccepted(use))
    .map(
      ({ file, line, feature }) =>
        `${file}:${line} ${feature} is not in ${browsersLacking(feature).join(', ')}`,
    ),
]);

if (complaints.size) {
  console.error([...complaints].join('\n'));
  console.error('\nDo without each, or test for it and add a row to scripts/compat/accepted.js.');
  process.exitCode = 1;
} else console.log('The source and the builds suit the oldest browsers.');
