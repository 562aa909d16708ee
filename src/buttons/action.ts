import type { Viewport } from '../elements/viewport.js';
import type { Fault } from '../problems/fault.js';

/** What one word of `buttons` does. */
export interface Action {
  /** Its name for a screen reader, and its tooltip. */
  label: string;
  /** An SVG path in a square of 24, drawn as a line. */
  icon: string;
  /** Whether the device can serve it. Unless given, every one can. It is asked after each update of the scene's tag. */
  isOffered?(viewport: Viewport): boolean;
  /** What the author should know if their page keeps it from being offered. */
  caution?(): Fault | false;
  /** Runs once for each scene that asks for it. */
  attach?(viewport: Viewport, button: HTMLButtonElement): void;
  /** Runs within the reader's gesture. What it throws becomes the scene's notice. */
  press(viewport: Viewport, button: HTMLButtonElement): void | Promise<void>;
  /** Closes what a press has left open, since the button has lost its place. */
  dismiss?(button: HTMLButtonElement): void;
}

export type Face = Pick<Action, 'label' | 'icon'>;

const SVG = 'http://www.w3.org/2000/svg';

export function showFace(button: HTMLButtonElement, { label, icon }: Face): void {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 24 24');
  picture.setAttribute('aria-hidden', 'true');
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', icon);
  button.setAttribute('aria-label', (button.title = label));
  button.replaceChildren(picture);
}
