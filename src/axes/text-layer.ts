import { css } from '@lit/reactive-element';
import { isHidden } from '../classroom/cover.js';
import { setText } from '../classroom/dom.js';
import { addStyles } from '../elements/dom.js';
import { tagOf } from '../elements/element.js';
import type { Mark } from '../elements/marks.js';
import type { GlViewer } from '../elements/viewer.js';
import type { Viewport, ViewportObserver } from '../elements/viewport.js';
import type { Matrix } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';
import { memo } from '../scene/memo.js';
import type { ViewNode } from '../scene/nodes.js';
import { numbers } from '../scene/read.js';
import { arrange } from './captions.js';
import { Fader } from './fading.js';
import { layOutLegend } from './legend.js';
import { type Caption, type Font, type Swatch } from './lettering.js';
import { plotsIn, type Plot } from './plot.js';
import { inputsOf, PlotView } from './view.js';

/** From the middle of a caption down to its baseline, in ems. */
const BASELINE = 0.35;
/** Of a number whose axis is behind something, as of a covered label. */
const HIDDEN_OPACITY = 0.35;

/** Its view box is the picture, so on paper the two are fitted into a new size alike. */
const styles = css`
  [part='axes'] {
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
  [part='axes'] text {
    unicode-bidi: plaintext;
  }
  [part='poster'] ~ [part='axes'] {
    visibility: hidden;
  }
  [part='axes'] [data-hidden] {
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

const svg = <K extends keyof SVGElementTagNameMap>(tag: K): SVGElementTagNameMap[K] =>
  document.createElementNS('http://www.w3.org/2000/svg', tag);

function setAttributes(element: Element, values: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(values))
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/** Gives a group one child for each item, and keeps those that it has. */
function fill<T>(
  group: Element,
  tag: 'text' | 'rect',
  items: T[],
  write: (child: Element, item: T) => void,
): void {
  while (group.children.length > items.length) group.lastChild!.remove();
  items.forEach((item, k) => write(group.children[k] ?? group.appendChild(svg(tag)), item));
}

/** The page's text colour may not show on a scene's own background. */
function inkOn(viewNode: ViewNode): string {
  const [red, green, blue, alpha] = numbers(viewNode, 'background');
  return alpha < 0.5 ? '' : 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 ? '#1c1f26' : '#eceef2';
}

export interface AxesText {
  captions: Caption[];
  swatches: Swatch[];
  font: Font;
  color: string;
}

const shown = memo<void>();

/** The numbers, titles and legends over one scene or view. They are the page's own text, and so are sharp on paper. */
export class TextLayer implements ViewportObserver {
  private readonly root = svg('svg');
  private readonly swatches = this.root.appendChild(svg('g'));
  private readonly captions = this.root.appendChild(svg('g'));
  private readonly fader: Fader;

  constructor(private readonly viewport: Viewport) {
    this.fader = new Fader(viewport);
    setAttributes(this.root, { part: 'axes', 'aria-hidden': 'true' });
    addStyles(viewport.element.shadowRoot!, styles);
    viewport.canvas.after(this.root);
    viewport.observers.add(this);
  }

  get font(): Font {
    const { fontSize, fontFamily, fontWeight } = getComputedStyle(this.root);
    return { size: parseFloat(fontSize) || 12, family: fontFamily || 'sans-serif', weight: fontWeight };
  }

  drawn(): void {
    const { viewport, root } = this;
    const { scene, camera, viewNode } = viewport.renderView();
    const size = [viewport.box.width, viewport.box.height];
    const plots = plotsIn(scene);
    const ink = inkOn(viewNode);
    const inputs = plots.flatMap((plot) => [
      plot.titles,
      plot.keys,
      ...inputsOf(plot, camera.viewProjection, size),
    ]);
    shown(this, [plots.length, ink, viewport.barWidth, ...inputs], () => {
      const { captions, swatches } = this.layOut(plots, camera.viewProjection, size);
      this.fader.texts.clear();
      this.setInk(plots, ink);
      setAttributes(root, { viewBox: `0 0 ${size.join(' ')}` });
      fill(this.swatches, 'rect', swatches, (rect, { box: [x, y, width, height], color }) =>
        setAttributes(rect, { x, y, width, height, fill: color }),
      );
      fill(this.captions, 'text', captions, (element, { text, role, at, angle, size, italic, point }) => {
        if (point) this.fader.texts.set(element, point);
        else element.removeAttribute('data-hidden');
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
    });
    this.fader.drawn();
  }

  marks({ scene, camera, viewNode, width, height, pixelRatio }: RenderView): Mark[] {
    const size = [width / pixelRatio, height / pixelRatio];
    const plots = plotsIn(scene);
    const { captions, swatches } = this.layOut(plots, camera.viewProjection, size);
    this.setInk(plots, inkOn(viewNode));
    const sample = this.captions.appendChild(svg('text'));
    const style = getComputedStyle(sample);
    const color = /^current/i.test(style.fill) ? style.color : style.fill;
    const halo =
      style.stroke === 'none' ? undefined : { color: style.stroke, width: parseFloat(style.strokeWidth) };
    sample.toggleAttribute('data-hidden');
    const faint = +style.opacity;
    sample.remove();
    const { family, weight } = this.font;
    return [
      ...swatches.map(({ box: [x, y, wide, high], color }): Mark => {
        return { kind: 'path', path: `M${x} ${y}h${wide}v${high}h${-wide}z`, color };
      }),
      ...captions.map(({ text, at, angle, size, italic, point }): Mark => {
        const font = { family, weight, size, style: italic ? 'italic' : 'normal' };
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        return {
          kind: 'group',
          matrix: [cos, sin, -sin, cos, ...at],
          opacity: point && isHidden(scene, camera, point) ? faint : 1,
          marks: [{ kind: 'text', text, at: [0, BASELINE * size], font, color, halo }],
        };
      }),
    ];
  }

  private setInk(plots: Plot[], ink: string): void {
    this.root.style.color = ink;
    this.root.classList.toggle(
      'haloed',
      plots.some(({ node }) => node.values.kind === 'cross'),
    );
  }

  /** All its text for another picture, as plain data. */
  textOver({ scene, camera, width, height, pixelRatio }: RenderView): AxesText {
    const size = [width / pixelRatio, height / pixelRatio];
    const { color } = getComputedStyle(this.root);
    return { ...this.layOut(plotsIn(scene), camera.viewProjection, size), font: this.font, color };
  }

  private layOut(
    plots: Plot[],
    viewProjection: Matrix,
    size: number[],
  ): { captions: Caption[]; swatches: Swatch[] } {
    const { font } = this;
    const { captions, swatches } = layOutLegend(
      plots.flatMap(({ keys }) => keys),
      font,
      size,
      this.viewport.barWidth,
    );
    const inscriptions = plots.flatMap((plot) => new PlotView(plot, viewProjection, size).inscriptions(font));
    return { captions: [...arrange(inscriptions, size, captions), ...captions], swatches };
  }
}

const layers = new WeakMap<Viewport, TextLayer>();

/** The layer of a scene or view, made on first use. */
export function layerOf(viewNode: ViewNode): TextLayer | undefined {
  const viewport = (tagOf(viewNode) as GlViewer | undefined)?.viewport;
  if (viewport?.element.shadowRoot && !layers.has(viewport)) layers.set(viewport, new TextLayer(viewport));
  return viewport && layers.get(viewport);
}
