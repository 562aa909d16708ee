import { css } from '@lit/reactive-element';
import { addStyles, html, withAttribute } from '../../elements/dom.js';
import { clamp } from '../../math/vectors.js';
import { offeredKinds, type FileKind } from './kinds.js';

/** Between the menu and its button, or the edge of the window. */
const GAP = 4;

/** It is fixed, so that a small scene does not cut it off. */
const styles = css`
  :host {
    position: fixed;
    inset: 0 auto auto 0;
    z-index: 1000;
    display: block;
    box-sizing: border-box;
    width: max-content;
    max-width: calc(100vw - 8px);
    margin: 0;
    padding: 4px;
    overflow: auto;
    overscroll-behavior: contain;
    border: 1px solid #8888;
    border-radius: 8px;
    background: Canvas;
    box-shadow: 0 4px 16px #0004;
    color: CanvasText;
    font:
      14px/1.3 system-ui,
      sans-serif;
    direction: ltr;
    pointer-events: auto;
  }
  button {
    display: flex;
    align-items: center;
    width: 100%;
    min-height: 32px;
    padding: 0 10px;
    border: 0;
    border-radius: 5px;
    outline-offset: -2px;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
    cursor: pointer;
  }
  @media (any-pointer: coarse) {
    button {
      min-height: 44px;
    }
  }
  button:focus {
    background: #8883;
  }
  b {
    flex: 0 0 4em;
    font-weight: 600;
  }
`;

/** Has an open menu choose nothing. */
const closers = new WeakMap<HTMLElement, () => void>();

/** Under its button or, where there is more room, over it. */
function place(menu: HTMLElement, button: HTMLElement): void {
  const { style } = menu;
  const { top, bottom, right } = button.getBoundingClientRect();
  const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
  const goesUp = menu.scrollHeight > below && above > below;
  Object.assign(style, { left: '0', top: '0', maxHeight: `${goesUp ? above : below}px` });
  // Without popovers, a transformed ancestor moves the origin.
  const { x, y, width, height } = menu.getBoundingClientRect();
  style.left = `${clamp(right - width, GAP, document.documentElement.clientWidth - width - GAP) - x}px`;
  style.top = `${(goesUp ? top - GAP - height : bottom + GAP) - y}px`;
}

/** The item that a key moves to. */
function itemFor(key: string, items: HTMLElement[], from: number): HTMLElement | undefined {
  const onward = [...items.slice(from + 1), ...items.slice(0, from + 1)];
  const moves: Record<string, HTMLElement | undefined> = {
    ArrowDown: onward[0],
    ArrowUp: items.at(from - 1),
    Home: items[0],
    End: items.at(-1),
  };
  return moves[key] ?? onward.find(({ textContent }) => textContent![0].toLowerCase() === key.toLowerCase());
}

function open(button: HTMLElement, kinds: FileKind[], resolve: (kind?: FileKind) => void): void {
  const menu = withAttribute(withAttribute(html('div', 'menu'), 'role', 'menu'), 'aria-label', 'Save as');
  const listening = new AbortController();
  const { signal } = listening;
  const close = (kind?: FileKind): void => {
    if (menu.matches(':focus-within')) button.focus();
    menu.remove();
    listening.abort();
    closers.delete(button);
    button.setAttribute('aria-expanded', 'false');
    resolve(kind);
  };
  const items = kinds.map((kind) => {
    const item = withAttribute(
      html('button', '', html('b', '', kind.name), ` ${kind.use}`),
      'role',
      'menuitem',
    );
    return Object.assign(item, {
      tabIndex: -1,
      onclick: () => close(kind),
      onpointermove: () => item.focus(),
    });
  });
  const root = menu.attachShadow({ mode: 'open' });
  root.append(...items);
  menu.lang = 'en';
  button.after(menu);
  addStyles(root, styles);
  menu.setAttribute('popover', 'manual');
  menu.showPopover?.();
  place(menu, button);
  items[0].focus();
  closers.set(button, close);
  button.setAttribute('aria-expanded', 'true');

  menu.onkeydown = (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A slide show would take these keys for its own.
    event.stopPropagation();
    const next = itemFor(key, items, items.indexOf(root.activeElement as (typeof items)[0]));
    if (next || key === 'Escape') event.preventDefault();
    if (key === 'Escape' || key === 'Tab') close();
    next?.focus();
  };
  const isOwn = (event: Event): boolean =>
    event.composedPath().some((each) => each === menu || each === button);
  addEventListener('pointerdown', (event) => isOwn(event) || close(), { signal, capture: true });
  // A click in a frame is heard only so.
  addEventListener('blur', () => close(), { signal });
  for (const type of ['scroll', 'resize'])
    addEventListener(type, (event) => isOwn(event) || place(menu, button), { signal, capture: true });
}

/** Says that a button has the menu, and lets the arrow keys press it. */
export function announceMenu(button: HTMLElement): void {
  withAttribute(withAttribute(button, 'aria-haspopup', 'menu'), 'aria-expanded', 'false');
  button.addEventListener('keydown', (event) => {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  });
}

export const closeMenu = (button: HTMLElement): void => closers.get(button)?.();

/** Opens the menu of the kinds of file, or closes it if it is open. Resolves to the one that the reader chose. */
export async function chooseKind(button: HTMLElement): Promise<FileKind | undefined> {
  const kinds = await offeredKinds();
  if (closers.has(button)) return void closeMenu(button);
  if (!button.isConnected) return;
  return new Promise((resolve) => open(button, kinds, resolve));
}
