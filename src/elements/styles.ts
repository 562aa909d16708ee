import { css } from '@lit/reactive-element';

/**
 * The canvas is out of the flow, so that its drawn size never feeds back into layout. The spacer gives the height,
 * and to a parent that shrinks to fit, a width that may give way.
 */
export const viewerStyles = css`
  :host {
    display: block;
    position: relative;
    min-width: 0;
    max-width: 100%;
    overflow: hidden;
    overflow: clip;
    min-height: 0;
    break-inside: avoid;
  }
  :host([hidden]),
  [hidden],
  [part='notice']:empty,
  .quiet[part='notice'] {
    display: none;
  }
  :host::before {
    content: '';
    display: grid;
    grid-template-columns: minmax(0, 480px);
    width: 100%;
    aspect-ratio: 4/3;
    max-height: 420px;
  }
  canvas,
  [part='alt'],
  [part='poster'],
  [part='fallback'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    outline-offset: -3px;
  }
  [data-coarse] {
    image-rendering: pixelated;
  }
  [part='poster'] {
    object-fit: contain;
  }
  [part='poster'] ~ canvas {
    opacity: 0;
  }
  [part='fallback'] {
    display: block;
    overflow: auto;
  }
  [part='fallback'] div {
    padding: 8px;
  }
  [part='progress'] {
    position: absolute;
    inset: 0;
    width: min(50%, 240px);
    margin: auto;
  }
  .on,
  .look,
  .capture {
    cursor: grab;
  }
  .on,
  .look {
    touch-action: pan-y;
  }
  .capture {
    touch-action: none;
  }
  @media print {
    canvas {
      object-fit: contain;
    }
    [part='hint'] {
      display: none;
    }
  }
  [part='notice'],
  [part='pause'],
  .badge {
    position: absolute;
    z-index: 1;
    margin: 8px;
    padding: 5px 9px;
    border: 0;
    border-radius: 6px;
    background: #1c1f26e6;
    color: #fff;
    font:
      13px/1.4 system-ui,
      sans-serif;
    text-align: left;
    direction: ltr;
  }
  .badge {
    pointer-events: none;
  }
  [part='hint'] {
    inset: auto auto 0 0;
    opacity: 0;
  }
  [part='stats'] {
    inset: 0 auto auto 0;
    font-variant-numeric: tabular-nums;
  }
  [part='notice'] {
    inset: auto 0 0;
    overflow-wrap: anywhere;
    border-left: 4px solid #f66;
  }
  [part='pause'] {
    inset: 0 0 auto auto;
    opacity: 0;
    cursor: pointer;
  }
  :host(:hover) [part='pause'],
  :host(:focus-within) [part='pause'],
  [part='pause'].Play {
    opacity: 1;
  }
`;
