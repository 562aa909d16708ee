// npm run test:browsers: runs the in-browser tests in Firefox and WebKitGTK, and installs those if they are missing.
// It takes the arguments of npm test, and --browser firefox or --browser webkit.
import { aptInstall, findProgram, run } from './lib/system.js';
import { buildFor, testArguments } from './lib/setup.js';

const PROGRAMS = { firefox: ['firefox-esr', 'firefox'], webkit: ['WebKitWebDriver'] };
const PACKAGES = [
  'firefox-esr',
  'webkit2gtk-driver',
  'xvfb',
  'xauth',
  'libegl1',
  'libgles2',
  'libgl1-mesa-dri',
];

/** What WebKitGTK runs unless files are named: the lesson figures, the renderer, many scenes and input. */
const WEBKIT_FOLDERS = ['test/lessons', 'test/core', 'test/stage'];

const isLinux = process.platform === 'linux';
const pathOf = (browser) =>
  (browser === 'firefox' && process.env.FIREFOX_PATH) || PROGRAMS[browser].map(findProgram).find(Boolean);

const { flags, paths } = testArguments({ browser: { type: 'string', multiple: true } });
const browsers = flags.browser ?? (isLinux ? ['firefox', 'webkit'] : ['firefox']);

if (!process.env.GL_SCENE_DISPLAY) {
  const isInstalled = () => browsers.every(pathOf) && (!isLinux || findProgram('xvfb-run'));
  if (!isInstalled()) aptInstall(PACKAGES);
  if (!isInstalled()) {
    console.error(
      isLinux
        ? `Install the browsers first. On Debian: sudo apt-get install ${PACKAGES.join(' ')}`
        : 'Install Firefox, and put it on the PATH or set FIREFOX_PATH to its program file.',
    );
    process.exit(1);
  }
  buildFor(flags, paths);
  // Neither browser has WebGL2 without a display, so the rest runs on a virtual one.
  if (isLinux) {
    const env = { ...process.env, GL_SCENE_DISPLAY: 'virtual', GDK_BACKEND: 'x11', MOZ_ENABLE_WAYLAND: '0' };
    process.exit(run('xvfb-run', ['-a', '-s', '-screen 0 1600x1200x24', ...process.argv], { env }) ? 0 : 1);
  }
}

const { chromeLauncher } = await import('@web/test-runner');
const { default: puppeteer } = await import('puppeteer-core');
const { browserTests, finish, isNodeTest, testFiles } = await import('./lib/runners.js');
const { webkitLauncher } = await import('./lib/webkit.js');

const firefoxLauncher = () =>
  chromeLauncher({
    puppeteer,
    launchOptions: {
      browser: 'firefox',
      executablePath: pathOf('firefox'),
      headless: false,
      timeout: 120_000,
      extraPrefsFirefox: { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 0 },
    },
  });

const runs = [];
for (const browser of browsers) {
  const launcher = browser === 'firefox' ? firefoxLauncher() : webkitLauncher();
  console.log(`\n${launcher.name}`);
  const chosen = browser === 'webkit' && !paths.length ? WEBKIT_FOLDERS : paths;
  const files = testFiles(chosen).filter((file) => !isNodeTest(file));
  runs.push(await browserTests(files, { browsers: [launcher] }));
}
finish(runs);
