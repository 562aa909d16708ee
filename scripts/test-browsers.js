// npm run test:browsers: runs the in-browser tests in Firefox, WebKitGTK and Chromium with 16-bit shaders, and installs
// what is missing. It takes the arguments of npm test, and --browser firefox, webkit or 16-bit.
import { spawnSync } from 'node:child_process';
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

/** What each runs unless files are named. Firefox runs everything. */
const FOLDERS = {
  firefox: [],
  webkit: ['test/lessons', 'test/core', 'test/stage', 'test/devices', 'test/handles'],
  '16-bit': ['test/lessons', 'test/looks', 'test/materials', 'test/shaders', 'test/devices'],
};

const isLinux = process.platform === 'linux';
const pathOf = (browser) =>
  (browser === 'firefox' && process.env.FIREFOX_PATH) || PROGRAMS[browser].map(findProgram).find(Boolean);
const hasMesa = () =>
  spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout?.match(/libEGL_mesa|libGLESv2/g)?.length >
  1;
const isPresent = (browser) => (browser === '16-bit' ? hasMesa() : pathOf(browser));

const { flags, paths } = testArguments({ browser: { type: 'string', multiple: true } });
const browsers = flags.browser ?? (isLinux ? Object.keys(FOLDERS) : ['firefox']);

if (!process.env.GL_SCENE_DISPLAY) {
  const isInstalled = () => browsers.every(isPresent) && (!isLinux || findProgram('xvfb-run'));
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
  // Neither Firefox nor WebKitGTK has WebGL2 without a display, so the rest runs on a virtual one.
  if (isLinux) {
    const env = { ...process.env, GL_SCENE_DISPLAY: 'virtual', GDK_BACKEND: 'x11', MOZ_ENABLE_WAYLAND: '0' };
    // By default the display resets when one browser leaves, and drops the next if that is just connecting.
    const display = '-screen 0 1600x1200x24 -noreset';
    process.exit(run('xvfb-run', ['-a', '-s', display, ...process.argv], { env }) ? 0 : 1);
  }
}

const { chromeLauncher } = await import('@web/test-runner');
const { default: puppeteer } = await import('puppeteer-core');
const { browserTests, finish, isNodeTest, testFiles } = await import('./lib/runners.js');
const { chromiumOptions } = await import('./lib/chromium.js');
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

/** The tests know it by its user agent, and then insist that it has 16 bits. */
async function lowPrecisionLauncher() {
  const args = ['--user-agent=Chrome/100 (16-bit)'];
  const launcher = chromeLauncher({ launchOptions: await chromiumOptions({ backEnd: '16-bit', args }) });
  return Object.assign(launcher, { name: 'Chromium with 16-bit shaders' });
}

const LAUNCHERS = { firefox: firefoxLauncher, webkit: webkitLauncher, '16-bit': lowPrecisionLauncher };

const runs = [];
for (const browser of browsers) {
  const launcher = await LAUNCHERS[browser]();
  console.log(`\n${launcher.name}`);
  const files = testFiles(paths.length ? paths : FOLDERS[browser]).filter((file) => !isNodeTest(file));
  runs.push(await browserTests(files, { browsers: [launcher] }));
}
finish(runs);
