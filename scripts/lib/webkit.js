import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from './server.js';
import { isRoot } from './system.js';

/** WebDriver's codes for the keys that Puppeteer calls by name. */
const KEYS = {
  Tab: '\ue004',
  Enter: '\ue006',
  Shift: '\ue008',
  Control: '\ue009',
  Escape: '\ue00c',
  Space: ' ',
  PageUp: '\ue00e',
  Home: '\ue011',
  End: '\ue010',
  ArrowLeft: '\ue012',
  ArrowUp: '\ue013',
  ArrowRight: '\ue014',
  ArrowDown: '\ue015',
};

async function request(url, body, method = 'POST') {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKitWebDriver: ${value.error}: ${value.message}`);
  return value;
}

/** Starts the driver on a free port, and waits until it listens. */
async function startDriver() {
  const { url, close } = await serve();
  close();
  // WebKit's sandbox cannot start as root in a container.
  const env = { ...process.env, ...(isRoot && { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: '1' }) };
  // The driver never answers for a browser that could not start, so only the browser's own errors tell why.
  const stdio = ['ignore', 'ignore', 'inherit'];
  const driver = spawn('WebKitWebDriver', [`--port=${new URL(url).port}`], { env, stdio });
  process.once('exit', () => driver.kill());
  while (!(await fetch(`${url}/status`).catch(() => null))) {
    if (driver.exitCode !== null) throw new Error(`WebKitWebDriver ended with code ${driver.exitCode}.`);
    await sleep(100);
  }
  return { url, driver };
}

/** The part of Puppeteer's mouse and keyboard that test/support/input.js uses, on a WebDriver session. */
function inputOf(session) {
  const act = (type, action) =>
    request(`${session}/actions`, { actions: [{ type, id: type, actions: [action] }] });
  const press = (type) => (options) => {
    // The driver lets go of the left button whichever is named, so another would stay down for good.
    if (options.button !== 'left') throw new Error('WebKitWebDriver works only with the left button.');
    return act('pointer', { type, button: 0 });
  };
  const key = (type) => (name) => act('key', { type, value: KEYS[name] ?? name });
  let place;
  let scrolled = 0;
  return {
    mouse: {
      move: (x, y) => act('pointer', { type: 'pointerMove', ...(place = { x, y }) }),
      down: press('pointerDown'),
      up: press('pointerUp'),
      // The driver reads a scroll as a running total.
      wheel: ({ deltaY }) =>
        act('wheel', { type: 'scroll', ...place, deltaX: 0, deltaY: (scrolled += deltaY) }),
    },
    keyboard: { down: key('keyDown'), up: key('keyUp') },
  };
}

/** A Web Test Runner launcher for WebKitGTK, which runs the files in turn. */
export function webkitLauncher() {
  let driver, driverUrl, session, input, activeId, activeUrl;
  return {
    name: 'WebKitGTK',
    type: 'webdriver',
    async initialize() {
      ({ driver, url: driverUrl } = await startDriver());
    },
    async startSession(id, url) {
      [activeId, activeUrl] = [id, url];
      // Each file has a browser of its own. One that runs them all grows to 4 GB, and then stalls or crashes.
      if (session) await request(session, undefined, 'DELETE');
      const capabilities = { alwaysMatch: { pageLoadStrategy: 'none' } };
      session = `${driverUrl}/session/${(await request(`${driverUrl}/session`, { capabilities })).sessionId}`;
      input = inputOf(session);
      await request(`${session}/url`, { url });
    },
    async stopSession() {
      activeId = undefined;
      return {};
    },
    isActive: (id) => id === activeId,
    getBrowserUrl: () => activeUrl,
    getPage: () => input,
    async stop() {
      if (session) await request(session, undefined, 'DELETE');
      driver?.kill();
    },
  };
}
