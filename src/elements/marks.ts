// What the page shows over a picture, as plain data for a saved file. Lengths are CSS pixels, and colours are CSS.

export interface TextMark {
  kind: 'text';
  /** One line, in one direction. */
  text: string;
  /** The middle of its baseline. */
  at: number[];
  font: { style: string; weight: string; size: number; family: string };
  color: string;
  rightToLeft?: boolean;
  letterSpacing?: number;
  /** A stroke behind the letters. */
  halo?: { color: string; width: number };
}

export interface PathMark {
  kind: 'path';
  /** SVG path data. */
  path: string;
  color: string;
  /** Of a stroke. Without it the path is filled, by the even-odd rule. */
  width?: number;
  dashes?: number[];
}

export interface ImageMark {
  kind: 'image';
  /** An image may still be loading. */
  image: HTMLCanvasElement | HTMLImageElement;
  /** Left, top, width and height. */
  box: number[];
}

export interface GroupMark {
  kind: 'group';
  marks: Mark[];
  opacity?: number;
  /** Six numbers, as in SVG's `matrix()`. */
  matrix?: number[];
  /** Path data, in the group's own space. */
  clip?: string;
}

export type Mark = TextMark | PathMark | ImageMark | GroupMark;

/** A box of the page that follows a point of the scene. Places are measured from the middle of a picture. */
export interface Pin {
  box: HTMLElement;
  /** Where its point is on the page now. */
  from: number[];
  /** Where it is in the picture that is being saved. */
  to: number[];
  opacity: number;
}
