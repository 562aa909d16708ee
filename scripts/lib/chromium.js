import { existsSync } from 'node:fs';
import { aptInstall, findProgram, isRoot, run } from './system.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const CACHE = '.cache/browsers';

/** Chrome's own installers for macOS and Windows do not put it on the PATH. */
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  `${process.env.PROGRAMFILES}\\Google\\Chrome\\Application\\chrome.exe`,
  `${process.env.LOCALAPPDATA}\\Google\\Chrome\\Application\\chrome.exe`,
];

/**
 * Software WebGL2, by SwiftShader (steady) or Mesa's llvmpipe (faster; needs libegl1 libgles2 libgl1-mesa-dri).
 * Through OpenGL ES, llvmpipe works out `mediump` and `lowp` in 16 bits, as a phone does.
 */
export const BACK_ENDS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  '16-bit': ['--use-angle=gles-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
};

async function findChromium() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH) {
    if (existsSync(CHROME_PATH)) return CHROME_PATH;
    throw new Error(`CHROME_PATH is "${CHROME_PATH}", but there is no such file.`);
  }
  const installed = NAMES.map(findProgram).find(Boolean) ?? USUAL_PLACES.find(existsSync);
  if (installed) return installed;
  const { getInstalledBrowsers } = await import('@puppeteer/browsers');
  return (await getInstalledBrowsers({ cacheDir: CACHE }))[0]?.executablePath;
}

/** The path of Chrome or Chromium. Installs one if there is none. */
export async function chromiumPath() {
  const found = await findChromium();
  if (found) return found;
  if (!aptInstall(['chromium'])) run('npx', ['browsers', 'install', 'chrome@stable', '--path', CACHE]);
  const installed = await findChromium();
  if (installed) return installed;
  throw new Error(
    'The tests need Chrome or Chromium, and neither could be installed. Install one ' +
      '(`sudo apt-get install chromium`, or https://www.google.com/chrome/), or set CHROME_PATH to its program file.',
  );
}

/** Puppeteer's launch options for a headless Chromium that has WebGL2 and keeps off the network. */
export async function chromiumOptions({ backEnd = 'swiftshader', args = [] } = {}) {
  return {
    executablePath: await chromiumPath(),
    timeout: 120_000,
    protocolTimeout: 600_000,
    args: [
      ...BACK_ENDS[backEnd],
      '--disable-quic',
      '--disable-component-update',
      // Headless or not, each start would spend half a second on the pages behind the address bar.
      '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
      '--force-color-profile=srgb',
      ...(isRoot ? ['--no-sandbox'] : []),
      ...args,
    ],
  };
}
