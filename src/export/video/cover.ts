import { css } from '@lit/reactive-element';
import { claim } from '../../elements/controls.js';
import { addStyles, html, withAttribute } from '../../elements/dom.js';
import type { Viewport } from '../../elements/viewport.js';

const styles = css`
  [part='recording'] {
    position: absolute;
    inset: 0;
    z-index: 2;
    display: flex;
    align-items: flex-end;
    justify-content: center;
    cursor: progress;
  }
  [part='recording'] div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 4px 10px;
    margin: 8px;
    padding: 6px 6px 6px 12px;
    border-radius: 8px;
    background: #1c1f26e6;
    color: #fff;
    color-scheme: dark;
    font:
      13px/1.4 system-ui,
      sans-serif;
    direction: ltr;
  }
  [part='recording'] progress {
    width: 7em;
  }
  [part='recording'] button {
    min-height: 32px;
    padding: 0 12px;
    font: inherit;
    cursor: pointer;
  }
`;

/** Lies over a scene while it is recorded. It shows how far that is, and keeps the reader's drags out of the video. */
export class Cover {
  private readonly box: HTMLElement;
  private readonly bar = withAttribute(html('progress'), 'aria-label', 'Recording');
  private readonly focused: HTMLElement | null;

  constructor(viewport: Viewport, cancel: () => void) {
    const root = viewport.element.shadowRoot!;
    const box = (this.box = viewport.addPart('div', 'recording'));
    const button = withAttribute(html('button', '', 'Cancel'), 'aria-label', 'Cancel recording');
    addStyles(root, styles);
    box.lang = 'en';
    box.append(html('div', '', 'Recording', this.bar, button));
    button.type = 'button';
    button.onclick = cancel;
    // A scene may stand inside a link, or on a slide that turns at Space.
    box.onclick = claim;
    box.onkeydown = (event) => {
      if (event.key !== 'Tab') event.stopPropagation();
      if (event.key === 'Escape') cancel();
    };
    this.focused = root.activeElement as HTMLElement | null;
    if (this.focused) button.focus();
  }

  show(share: number): void {
    this.bar.value = share;
  }

  remove(): void {
    if (this.box.matches(':focus-within')) this.focused?.focus();
    this.box.remove();
  }
}
