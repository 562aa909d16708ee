// Installs the package outside the checkout, as a user would. This needs npm's registry, or its cache.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { publint } from 'publint';
import { build, createServer } from 'vite';
import { openPage, pixelAt, startServer, writeFiles } from '../support/pages.js';
import { texturedSquare } from '../support/stand-ins.js';

const SCENES = ['draco.glb', 'large.glb']
  .map(
    (file) =>
      `<gl-scene id="${file.split('.')[0]}" width="64" height="64" eye="0 0 2"><gl-mesh src="${file}"></gl-mesh></gl-scene>`,
  )
  .join('');

const TYPED_APP = `
  import 'gl-scene/jsx';
  import type { GlMesh, Problem } from 'gl-scene';

  const scene = document.querySelector('gl-scene')!;
  const mesh: GlMesh = document.createElement('gl-mesh');
  mesh.position = new Float32Array(3);
  const problems: Problem[] = scene.problems;
  document.addEventListener('gl-problem', ({ detail }) => problems.includes(detail));
  // @ts-expect-error There is no such property.
  mesh.postion = '0 0 0';
  // @ts-expect-error It is internal.
  mesh.node;

  export const figure = (
    <gl-scene controls fov={30} max-fps="30" ongl-frame={({ detail }) => detail.time.toFixed()} ref={(ref) => void ref?.ready}>
      <gl-mesh shape="cube" position={[1, 2, 3]} rotation="0 30*t 0" className="crate" onClick={() => {}} />
      {/* @ts-expect-error There is no such attribute. */}
      <gl-light intensty={2} />
    </gl-scene>
  );`;

async function run(cwd, command, ...args) {
  const shell = command === 'npm' && process.platform === 'win32';
  const fail = ({ message, stdout }) => assert.fail(`${message}\n${stdout}`);
  return (await promisify(execFile)(command, args, { cwd, shell }).catch(fail)).stdout;
}

async function packedTarball(t) {
  const folder = writeFiles(t, {});
  await run('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** The URL of a repository that holds the project as it is now, with nothing built. */
async function gitUrl(t) {
  const folder = writeFiles(t, {});
  for (const name of readdirSync('.').filter(
    (name) => !/^(\.git|\.cache|node_modules|dist|site)$/.test(name),
  )) {
    cpSync(name, join(folder, name), { recursive: true });
  }
  await run(folder, 'git', 'init');
  await run(folder, 'git', 'add', '.');
  await run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@localhost',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
  return `git+${pathToFileURL(folder)}`;
}

async function installInApp(t, source) {
  const app = writeFiles(t, {
    'package.json': '{ "private": true, "type": "module" }',
    'by-tag.html': `<!doctype html><script src="node_modules/gl-scene/dist/gl-scene.js"></script>${SCENES}`,
    'index.html': `<!doctype html><script type="module" src="main.js"></script>${SCENES}`,
    'main.js': "import 'gl-scene';",
    'app.tsx': TYPED_APP,
    'draco.glb': await texturedSquare({ compressed: true }),
    'large.glb': await texturedSquare({ padding: 2 ** 25 }),
  });
  await run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return app;
}

/** The page needs lazy chunks, a decoder for one model, and a worker for the other. */
async function expectModels(t, url) {
  const page = await openPage(t, url, { beforeLoad: countWorkerMessages });
  for (const id of ['#draco', '#large']) assert.deepEqual(await pixelAt(page, id), [51, 102, 204, 255], id);
  assert.ok(await page.evaluate('workerMessages'), 'a worker answered');
}

function countWorkerMessages() {
  window.workerMessages = 0;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', () => window.workerMessages++);
    }
  };
}

for (const [way, makeSource] of [
  ['npm pack', packedTarball],
  ['a git URL', gitUrl],
]) {
  test(`installed from ${way}`, async (t) => {
    const app = await installInApp(t, await makeSource(t));
    const vite = { root: app, configFile: false, logLevel: 'error' };

    await t.test('it draws textured models by script tag', async (t) => {
      await expectModels(t, `${(await startServer(t, { root: app })).url}/by-tag.html`);
    });

    await t.test('it draws them in a Vite build', async (t) => {
      await build(vite);
      for (const file of ['draco.glb', 'large.glb']) cpSync(join(app, file), join(app, 'dist', file));
      await expectModels(t, (await startServer(t, { root: join(app, 'dist') })).url);
    });

    await t.test("it draws them from Vite's development server", async (t) => {
      const server = await createServer({ ...vite, server: { host: '127.0.0.1', port: 0 } });
      t.after(() => server.close());
      await expectModels(t, (await server.listen()).resolvedUrls.local[0]);
    });

    await t.test('Node imports it', async () => {
      const script = "import('gl-scene').then(({ GlScene }) => console.log(typeof GlScene, typeof document))";
      assert.equal((await run(app, process.execPath, '-e', script)).trim(), 'function undefined');
    });

    await t.test('its types cover the tags, their events and JSX', async () => {
      for (const name of ['@types/react', 'csstype']) {
        cpSync(join('node_modules', name), join(app, 'node_modules', name), { recursive: true });
      }
      const flags = '--noEmit --strict --jsx react-jsx --module preserve --target es2022 app.tsx';
      await run(app, process.execPath, resolve('node_modules/typescript/bin/tsc'), ...flags.split(' '));
    });

    await t.test('it ships notices and editor data', () => {
      const read = (file) => readFileSync(join(app, 'node_modules/gl-scene/dist', file), 'utf8');
      for (const name of [
        '@lit/reactive-element',
        'gl-matrix',
        '@gltf-transform/core',
        'draco3dgltf',
        'Basis Universal',
        'earcut',
      ]) {
        assert.ok(read('THIRD-PARTY-NOTICES.txt').includes(`=\n${name} `), name);
      }
      const find = (list, wanted) => list.find(({ name }) => name === wanted);
      const mesh = find(JSON.parse(read('vscode.html-custom-data.json')).tags, 'gl-mesh');
      assert.ok(find(find(mesh.attributes, 'shape').values, 'torus'));
      const light = find(JSON.parse(read('web-types.json')).contributions.html.elements, 'gl-light');
      assert.ok(find(light.attributes, 'ground-color').description);
    });
  });
}

test('publint finds nothing', async () => {
  // It takes this text, in a string of Papa Parse's, for a sign of CommonJS.
  const isMisjudged = ({ code, args }) =>
    code === 'FILE_INVALID_FORMAT' &&
    readFileSync(args.actualFilePath, 'utf8').includes('global.IS_PAPA_WORKER');
  const { messages } = await publint({ strict: true });
  assert.deepEqual(
    messages.filter((message) => !isMisjudged(message)),
    [],
  );
});
