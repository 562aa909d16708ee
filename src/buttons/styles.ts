import { css } from '@lit/reactive-element';
import { backdrop } from '../widgets/panel.js';

/** A button's clear border is part of its target. In a low scene the column wraps towards the middle. */
export const barStyles = css`
  [part='buttons'] {
    --size: 36px;
    position: absolute;
    inset: 0 0 0 auto;
    z-index: 1;
    display: grid;
    grid-auto-flow: column;
    grid-template-rows: repeat(auto-fit, var(--size));
    box-sizing: border-box;
    height: 100%;
    padding: 4px 4px 0 0;
    direction: rtl;
    pointer-events: none;
  }
  @media (any-pointer: coarse) {
    [part='buttons'] {
      --size: 44px;
    }
  }
  [part='buttons'][hidden] {
    display: none;
  }
  [part='buttons'] > * {
    direction: ltr;
  }
  [part~='button'] {
    ${backdrop}
  }
  [part='buttons'] > [part~='button'] {
    box-sizing: border-box;
    width: var(--size);
    height: var(--size);
    margin: 0;
    padding: 0;
    border: 3px solid #0000;
    border-radius: 10px;
    background-clip: padding-box;
    box-shadow: inset 0 0 0 1px #8886;
    color: inherit;
    outline-offset: -3px;
    cursor: pointer;
    pointer-events: auto;
    touch-action: manipulation;
  }
  @media (hover) {
    [part='buttons'] > [part~='button']:hover {
      background-image: linear-gradient(#8883, #8883);
    }
  }
  [part~='button']:focus-visible {
    outline: 2px solid var(--gl-accent, #3b76d6);
  }
  [part~='button'] svg {
    display: block;
    width: calc(var(--size) / 2);
    height: calc(var(--size) / 2);
    margin: auto;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  @media print {
    [part='buttons'] {
      display: none;
    }
  }
`;

/** Moves what else lies over the picture out of the way of a bar of this width. */
export const roomRules = (width: number): string => /* css */ `
  @media screen {
    [part='pause'],
    [part='notice']:not([popover]) {
      right: ${width}px;
    }
    :host [part='notice']:not([popover]) {
      max-width: min(640px, 100% - ${width + 12}px);
    }
    slot:not([name]) {
      padding-right: ${width}px;
    }
  }
`;
