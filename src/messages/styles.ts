import { css } from '@lit/reactive-element';

export const LINE_HEIGHT = 18;

/** The box itself is styled with the scene, since it must also show the one message that needs no chunk. */
export const noticeStyles = css`
  [part='notice']:not(:empty, .quiet) {
    display: grid;
  }
  [part='notice'] {
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: start;
    box-sizing: border-box;
    width: fit-content;
    max-width: min(640px, 100% - 12px);
    max-height: none;
    margin: 6px;
    padding: 3px 2px 3px 8px;
    overflow: visible;
    box-shadow: 0 0 0 1px #fff3;
    line-height: ${LINE_HEIGHT}px;
    letter-spacing: normal;
    text-indent: 0;
    text-shadow: none;
    text-transform: none;
    white-space: normal;
    direction: ltr;
    cursor: auto;
  }
  [part='notice'][popover] {
    position: fixed;
    inset: 0;
    height: fit-content;
    max-height: 80vh;
    margin: auto;
    padding: 10px 8px 10px 14px;
    overflow: auto;
    background: #1c1f26;
    box-shadow: 0 8px 40px #0008;
  }
  .messages {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: var(--lines);
    margin: 3px 0;
    overflow: hidden;
  }
  .narrow:not([popover]) .messages {
    width: 0;
  }
  [popover] .messages {
    display: grid;
    gap: 8px;
  }
  .messages b {
    color: #ffb4ab;
    font-weight: 600;
  }
  [part='notice'] button {
    min-width: 24px;
    height: 24px;
    padding: 0 5px;
    border: 0;
    border-radius: 4px;
    background: none;
    color: #b6d4ff;
    font: inherit;
    white-space: nowrap;
    cursor: pointer;
  }
  [part='notice'] button:hover {
    background: #fff2;
  }
  [part='notice'] button:focus-visible {
    outline: 2px solid #b6d4ff;
  }
  [part='notice'] .dismiss {
    grid-area: 1 / 3;
    color: inherit;
    font-size: 18px;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    gap: 6px;
    margin: 2px 6px 4px 0;
  }
  [part='notice'] .actions button {
    padding: 0 9px;
    background: #b6d4ff;
    color: #10141c;
  }
  .cramped:not([popover]) .actions,
  [popover] .more {
    display: none;
  }
  [part='notice'].dropping {
    outline: 2px dashed #b6d4ff;
    background: #1d3a66;
  }
`;
