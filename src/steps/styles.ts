import { css } from '@lit/reactive-element';
import { backdrop } from '../widgets/panel.js';
import { pagerStyles } from './pager.js';

/** A caption and its buttons, along the bottom of a picture. */
const overPicture = css`
  position: absolute;
  inset: auto 6px 6px;
  display: flex;
  flex-flow: row-reverse;
  align-items: flex-end;
  gap: 0.8em;
  box-sizing: border-box;
  max-width: 44em;
  max-height: 50%;
  margin: 0 auto;
  padding: 6px;
  padding-inline-start: 0.8em;
  border-radius: 10px;
`;

const captionOverPicture = css`
  display: grid;
  flex: 1;
  align-self: stretch;
  align-items: center;
  min-width: 0;
  overflow: auto;
`;

export const stepsStyles = css`
  ${pagerStyles}
  [part='panel'] {
    break-inside: auto;
  }
  slot {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    row-gap: 0.8em;
    margin-top: 0.6em;
  }
  ::slotted(p) {
    display: contents;
  }
  ::slotted(br) {
    display: none;
  }
  [part='panel'].over {
    ${overPicture}
    font-size: 0.875em;
  }
  .over slot {
    ${captionOverPicture}
    margin: 0;
  }
  .scroll [part='pager'] {
    display: none;
  }
  @media screen {
    .scroll slot {
      /* As far as the line is down, so that a lecture at the very top of a page opens at its first step. */
      row-gap: calc(var(--gl-step-room) * 0.6);
      padding-bottom: calc(var(--gl-step-room) * 0.4);
    }
  }
  @media print {
    [part='panel'].over {
      display: none;
    }
  }
`;

/** For the shadow root of a scene that has steps along its bottom edge. */
export const sceneStyles = css`
  ${pagerStyles}
  [part='steps'] {
    ${overPicture}
    ${backdrop}
  }
  [part='steps'] > :last-child {
    ${captionOverPicture}
  }
  [part='steps'] > :last-child > * > * {
    margin-block: 0.2em;
  }
  [part='steps'] a {
    color: inherit;
  }
  :host [part='hint'] {
    inset: 0 auto auto 0;
  }
`;
