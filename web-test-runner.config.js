import { createReadStream, existsSync } from 'node:fs';
import { extname, join, normalize } from 'node:path';
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner';
import { chromiumOptions } from './scripts/lib/chromium.js';

const MINUTE = 60_000;

/** Gives every test file the shared hooks, on its first line so that line numbers hold. */
const sharedHooks = {
  name: 'shared-hooks',
  transform: ({ path, body }) =>
    path.endsWith('.test.js') ? `import '/test/support/hooks.js';${body}` : undefined,
};

/** Carries out the steps of test/support/input.js. */
const realInput = {
  name: 'real-input',
  async executeCommand({ command, payload, session }) {
    if (command !== 'input') return;
    const page = session.browser.getPage(session.id);
    for (const [device, method, ...args] of payload) await page[device][method](...args);
    return true;
  },
};

/** Serves the folder named by GL_SCENE_CORPUS at /corpus/. */
function serveCorpus(context, next) {
  if (!context.path.startsWith('/corpus/')) return next();
  const folder = process.env.GL_SCENE_CORPUS;
  const file = folder && join(folder, normalize(decodeURIComponent(context.path.slice('/corpus'.length))));
  if (!file || !existsSync(file)) return;
  context.type = extname(file);
  context.body = createReadStream(file);
}

/** The built files go out as they are: the server's own handling would read them as modules. */
function serveBuild(context, next) {
  const file = join('.', normalize(context.path));
  if (!context.path.startsWith('/dist/') || !existsSync(file)) return next();
  context.type = extname(file);
  context.body = createReadStream(file);
}

export default {
  files: ['test/**/*.test.js', '!test/{pages,build,package}/**'],
  nodeResolve: true,
  staticLogging: true,
  hostname: '127.0.0.1',
  // Only the tab in front gets frames and focus.
  concurrency: 1,
  browsers: [chromeLauncher({ launchOptions: await chromiumOptions() })],
  plugins: [sharedHooks, realInput, esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' })],
  middleware: [serveCorpus, serveBuild],
  testRunnerHtml: (framework) => `<!doctype html>
    <html lang="en">
      <head><meta charset="utf-8"><title>Tests</title><script src="/dist/gl-scene.js"></script></head>
      <body style="margin: 0"><script type="module" src="${framework}"></script></body>
    </html>`,
  // The library's own warnings and errors are checked as problems.
  filterBrowserLogs: ({ args }) => !/^(<gl-|Lit is in dev mode)/.test(args[0]),
  testFramework: { config: { timeout: MINUTE } },
  browserStartTimeout: 3 * MINUTE,
  testsStartTimeout: 3 * MINUTE,
  testsFinishTimeout: 20 * MINUTE,
};
