import { css } from '@lit/reactive-element';
import { addStyles } from '../elements/dom.js';
import type { Mark } from '../elements/marks.js';
import type { Viewport } from '../elements/viewport.js';
import type { ViewNode } from '../scene/nodes.js';
import { numbers } from '../scene/read.js';
import { setText } from '../widgets/dom.js';
import type { Caption, Font } from './lettering.js';

/** From the middle of a caption down to its baseline, in ems. */
const BASELINE = 0.35;
/** Of a number whose axis is behind something, as of a covered label. */
const HIDDEN_OPACITY = 0.35;

/** Its view box is the picture, so on paper the two are fitted into a new size alike. */
const styles = css`
  .lettering {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    font-size: max(11px, 0.75em);
    font-style: normal;
    font-variant-numeric: lining-nums;
    letter-spacing: 0;
    text-transform: none;
    fill: currentColor;
    text-anchor: middle;
    direction: ltr;
    pointer-events: none;
  }
  .lettering text {
    unicode-bidi: plaintext;
  }
  [part='poster'] ~ .lettering {
    visibility: hidden;
  }
  .lettering [data-hidden] {
    opacity: var(--gl-covered-opacity, ${HIDDEN_OPACITY});
  }
  /* The numbers of a cross lie over the content. */
  @supports (color: oklch(from currentColor l c h)) {
    .haloed text {
      stroke: var(--gl-backdrop, oklch(from currentColor clamp(0.2, (0.6 - l) * 99, 1) 0 0 / 0.7));
      stroke-width: 2.5px;
      stroke-linejoin: round;
      paint-order: stroke;
    }
  }
`;

export const svg = <K extends keyof SVGElementTagNameMap>(tag: K): SVGElementTagNameMap[K] =>
  document.createElementNS('http://www.w3.org/2000/svg', tag);

export function setAttributes(element: Element, values: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(values))
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/** Gives a group one child for each item, and keeps those that it has. */
export function fill<T>(
  group: Element,
  tag: 'text' | 'rect',
  items: T[],
  write: (child: Element, item: T) => void,
): void {
  while (group.children.length > items.length) group.lastChild!.remove();
  items.forEach((item, k) => write(group.children[k] ?? group.appendChild(svg(tag)), item));
}

/** The page's text colour may not show on a scene's own background. */
export function inkOn(viewNode: ViewNode): string {
  const [red, green, blue, alpha] = numbers(viewNode, 'background');
  return alpha < 0.5 ? '' : 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 ? '#1c1f26' : '#eceef2';
}

/** Captions over one scene or view. They are the page's own text, and so are sharp on paper. */
export class SvgLayer {
  protected readonly root = svg('svg');
  protected readonly captions = this.root.appendChild(svg('g'));

  constructor(
    protected readonly viewport: Viewport,
    part: string,
  ) {
    setAttributes(this.root, { part, class: 'lettering' });
    addStyles(viewport.element.shadowRoot!, styles);
    viewport.canvas.after(this.root);
  }

  get font(): Font {
    const { fontSize, fontFamily, fontWeight } = getComputedStyle(this.root);
    return { size: parseFloat(fontSize) || 12, family: fontFamily || 'sans-serif', weight: fontWeight };
  }

  /** Gives `captions` a child for each, in a picture of this size. */
  protected showCaptions(captions: Caption[], [width, height]: number[]): void {
    setAttributes(this.root, { viewBox: `0 0 ${width} ${height}` });
    fill(this.captions, 'text', captions, (element, { text, role, at, angle, size, italic }) => {
      const [x, y] = at.map((part) => +part.toFixed(1));
      setText(element, text);
      setAttributes(element, {
        class: role,
        x,
        y: y + BASELINE * size,
        transform: angle ? `rotate(${(angle * 180) / Math.PI} ${x} ${y})` : 'rotate(0)',
        'font-size': size,
        'font-style': italic ? 'italic' : 'normal',
      });
    });
  }

  /** The same for a picture that is being saved. */
  protected captionMarks(captions: Caption[], isFaint?: (caption: Caption) => boolean): Mark[] {
    const sample = this.captions.appendChild(svg('text'));
    const style = getComputedStyle(sample);
    const color = /^current/i.test(style.fill) ? style.color : style.fill;
    const halo =
      style.stroke === 'none' ? undefined : { color: style.stroke, width: parseFloat(style.strokeWidth) };
    sample.toggleAttribute('data-hidden');
    const faint = +style.opacity;
    sample.remove();
    const { family, weight } = this.font;
    return captions.map((caption) => {
      const { text, at, angle, size, italic } = caption;
      const font = { family, weight, size, style: italic ? 'italic' : 'normal' };
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      return {
        kind: 'group',
        matrix: [cos, sin, -sin, cos, ...at],
        opacity: isFaint?.(caption) ? faint : 1,
        marks: [{ kind: 'text', text, at: [0, BASELINE * size], font, color, halo }],
      };
    });
  }
}
