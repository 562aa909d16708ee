// Makes dist/. With --dev: only the classic builds, the playground and the manual, unminified and quickly.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { installPackages } from './lib/setup.js';

installPackages();
const { rollup } = await import('rollup');
const { classicBuild, moduleBuild } = await import('../rollup.config.js');
const isDev = process.argv.includes('--dev');

async function write(config) {
  try {
    await (await rollup(config)).write(config.output);
  } catch (error) {
    console.error(`The build failed: ${error.message}\n${error.frame ?? ''}`);
    process.exit(1);
  }
}

rmSync('dist', { recursive: true, force: true });
const classic = classicBuild({ isDev });
await write(classic);
const { chunks, oneFile } = classic.output.plugins[0].api;
const bundledIds = chunks.flatMap(({ moduleIds }) => moduleIds);

// For the size check's breakdown.
const { modules } = chunks.find(({ isEntry }) => isEntry);
mkdirSync('.cache', { recursive: true });
writeFileSync(
  '.cache/first-script.json',
  JSON.stringify(Object.entries(modules).map(([id, { code }]) => [id, code])),
);

const { buildPlayground } = await import('./build/playground.js');
await buildPlayground(oneFile, bundledIds, isDev);
const { writeDocPages } = await import('./docs/pages.js');
await writeDocPages();
if (!isDev) {
  await write(moduleBuild());
  const { writePackageFiles } = await import('./package/index.js');
  await writePackageFiles(bundledIds);
}
