import { css } from '@lit/reactive-element';
import { backdrop } from '../widgets/panel.js';

/** `--gl-label-x` and `--gl-label-y` count pixels of the picture from its middle. */
export const labelStyles = css`
  :host {
    position: absolute;
    inset: 50% auto auto 50%;
    width: max-content;
    max-width: 16em;
    padding: 0.05em 0.4em;
    border-radius: 0.35em;
    font-size: 0.875em;
    line-height: 1.35;
    text-align: center;
    /* Takes its direction from its own letters, so that −1 and (1, 2) read as maths on any page. */
    unicode-bidi: plaintext;
    transform: translate(-50%, -50%);
    visibility: hidden;
    -webkit-print-color-adjust: exact;
    print-color-adjust: exact;
    pointer-events: none;
    will-change: var(--gl-label-motion);
    ${backdrop}
  }
  [part='copy'] {
    all: inherit;
    display: block;
    unicode-bidi: inherit;
  }
  :host,
  [part='copy'] {
    --gl-label-left: calc(var(--gl-label-x) * var(--gl-label-pixel, 1px));
    --gl-label-top: calc(var(--gl-label-y) * var(--gl-label-pixel, 1px));
    translate: var(--gl-label-left) var(--gl-label-top);
  }
  [part='output'] {
    direction: ltr;
    unicode-bidi: isolate;
  }
  slot[hidden] {
    display: none;
  }
  @supports not (translate: 0) {
    :host,
    [part='copy'] {
      margin: var(--gl-label-top) 0 0 var(--gl-label-left);
    }
  }
  ::slotted(:is(a, button, input, select, label, details)) {
    pointer-events: auto;
  }
  ::slotted(p) {
    margin: 0;
  }
  ::slotted(gl-label) {
    font-size: 1em;
  }
`;

/** On paper a scene may get another size, with no new picture. The old one is fitted into it, and so are the labels. */
export const slotStyles = css`
  [part='poster'] ~ slot {
    --gl-label-visibility: hidden;
  }
  @media print {
    @supports (width: 1cqw) {
      slot:not([name]) {
        container-type: size;
        --gl-label-pixel: min(100cqw / var(--gl-picture-width), 100cqh / var(--gl-picture-height));
      }
    }
  }
`;
