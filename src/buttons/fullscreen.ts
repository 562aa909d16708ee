import { css } from '@lit/reactive-element';
import { addRules, addStyles, html } from '../elements/dom.js';
import { isFullscreen } from '../elements/is-fullscreen.js';
import { watchTheme } from '../elements/page-colors.js';
import type { Viewport } from '../elements/viewport.js';
import { showFace, type Action, type Face } from './action.js';
import { Dock } from './dock.js';
import { layersBehind } from './page-backdrop.js';

/** Safari before 16.4 has only these names. */
interface Prefixed {
  webkitFullscreenEnabled?: boolean;
  webkitRequestFullscreen(): void;
  webkitExitFullscreen(): void;
}

const prefixed = (node: Node): Prefixed => node as unknown as Prefixed;

const ENTER: Face = { label: 'Full screen', icon: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5' };
const LEAVE: Face = { label: 'Leave full screen', icon: 'M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5' };

const styles = css`
  [part='backdrop'],
  [part='backdrop'] div {
    position: fixed;
    inset: 0;
    z-index: -1;
  }
`;

/** All over the picture is placed within the scene's border, so a clear one makes room for the dock. */
const rulesWithDock = (height: number): string => /* css */ `
  :host {
    border: solid #0000 !important;
    border-width: 0 0 ${height}px !important;
    border-radius: 0 !important;
  }
  :host::before {
    display: none !important;
  }
  canvas {
    touch-action: none !important;
  }
`;

/** Where each scene's page was scrolled to. It is shorter without the scene, and may lose its place. */
const scrolled = new WeakMap<Viewport, ScrollToOptions>();

/** Follows the scene into fullscreen and out, whoever asked for that. */
function attach(viewport: Viewport, button: HTMLButtonElement): void {
  const { element } = viewport;
  const root = element.shadowRoot!;
  const backdrop = html('div', 'backdrop');
  const setRules = addRules(root);
  let dock: Dock | undefined;
  const paint = (): void => backdrop.replaceChildren(...(dock ? layersBehind(element) : []));
  const follow = (): void => {
    if (isFullscreen(element) === !!dock) return;
    if (dock) {
      dock.remove();
      dock = undefined;
      backdrop.remove();
      setRules('');
      if (scrolled.has(viewport)) scrollTo(scrolled.get(viewport));
      scrolled.delete(viewport);
    } else {
      root.append(backdrop);
      dock = new Dock(viewport, (height) => setRules(rulesWithDock(height)));
    }
    paint();
    showFace(button, dock ? LEAVE : ENTER);
  };
  addStyles(root, styles);
  watchTheme(element, paint);
  for (const prefix of ['', 'webkit']) element.addEventListener(`${prefix}fullscreenchange`, follow);
  // A scene that is taken out of the page leaves fullscreen, and the document gets the event.
  element.addController({ hostDisconnected: follow });
  follow();
}

function press(viewport: Viewport): Promise<void> | void {
  const { element } = viewport;
  if (isFullscreen(element)) return document.exitFullscreen?.() ?? prefixed(document).webkitExitFullscreen();
  scrolled.set(viewport, { left: scrollX, top: scrollY, behavior: 'instant' });
  return element.requestFullscreen?.() ?? prefixed(element).webkitRequestFullscreen();
}

export default {
  ...ENTER,
  isOffered: () => !!(document.fullscreenEnabled ?? prefixed(document).webkitFullscreenEnabled),
  attach,
  press,
} satisfies Action;
