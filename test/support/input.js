// Real mouse and keyboard input, sent by the browser's driver. WebKit's driver has only the left button,
// holds no key during a wheel turn, and types '+' as '='.
import { executeServerCommand } from '@web/test-runner-commands';

export const engine = navigator.userAgent.includes('Firefox')
  ? 'firefox'
  : window.chrome
    ? 'chromium'
    : 'webkit';

/** A page's first gesture moves the camera once the chunk for that has come. */
export async function gesturesTaken() {
  const script = document.querySelector('script[src*="/chunks/handling-"]');
  if (script) await new Promise((resolve) => script.addEventListener('load', () => setTimeout(resolve)));
}

/** Each step is `[device, method, ...arguments]` of a Puppeteer page. */
async function send(steps, keys = []) {
  await executeServerCommand('input', [
    ...keys.map((key) => ['keyboard', 'down', key]),
    ...steps,
    ...keys.map((key) => ['keyboard', 'up', key]),
  ]);
  await gesturesTaken();
}

/** Moves to `at`, in CSS pixels from the element's top left (by default its centre), plus an offset. */
function moveTo(element, at, [right, down] = [0, 0]) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = at ?? [width / 2, height / 2];
  return ['mouse', 'move', Math.round(left + x + right), Math.round(top + y + down)];
}

export const hover = (element, { at } = {}) => send([moveTo(element, at)]);

/** Drags by `[right, down]` CSS pixels, with `keys` such as 'Shift' held. Its two moves are too few for a flick. */
export const drag = (element, [right, down], { at, button = 'left', keys } = {}) =>
  send(
    [
      moveTo(element, at),
      ['mouse', 'down', { button }],
      ...(right || down ? [0.5, 1] : []).map((part) => moveTo(element, at, [right * part, down * part])),
      ['mouse', 'up', { button }],
    ],
    keys,
  );

export const click = (element, options) => drag(element, [0, 0], options);

/** Turns the wheel over the element, and resolves when the page has had the event. */
export async function wheel(element, deltaY, { at, keys } = {}) {
  const heard = new Promise((resolve) => addEventListener('wheel', resolve, { capture: true, once: true }));
  // A browser that scrolls on another thread learns of a wheel listener only with a later frame.
  for (let frames = 3; frames--;) await new Promise(requestAnimationFrame);
  await send([moveTo(element, at), ['mouse', 'wheel', { deltaY }]], keys);
  await heard;
}

/** Presses and releases a key, such as 'ArrowLeft' or '+', on whatever has the focus. */
export const press = (key, { keys = [] } = {}) => send([], [...keys, key]);
