import { tagOf } from '../elements/element.js';
import type { Mark } from '../elements/marks.js';
import type { GlViewer } from '../elements/viewer.js';
import type { Viewport, ViewportObserver } from '../elements/viewport.js';
import { isHidden } from '../labels/cover.js';
import type { Matrix } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';
import { memo } from '../scene/memo.js';
import type { ViewNode } from '../scene/nodes.js';
import { arrange } from './captions.js';
import { Fader } from './fading.js';
import { layOutLegend } from './legend.js';
import type { Caption, Font, Swatch } from './lettering.js';
import { plotsIn, type Plot } from './plot.js';
import { fill, inkOn, setAttributes, svg, SvgLayer } from './svg-layer.js';
import { inputsOf, PlotView } from './view.js';

export interface AxesText {
  captions: Caption[];
  swatches: Swatch[];
  font: Font;
  color: string;
}

const shown = memo<void>();

/** The numbers, titles and legends over one scene or view. */
class TextLayer extends SvgLayer implements ViewportObserver {
  private readonly swatches = this.root.insertBefore(svg('g'), this.captions);
  private readonly fader: Fader;

  constructor(viewport: Viewport) {
    super(viewport, 'axes');
    this.fader = new Fader(viewport);
    this.root.setAttribute('aria-hidden', 'true');
    viewport.observers.add(this);
  }

  drawn(): void {
    const { viewport } = this;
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
      fill(this.swatches, 'rect', swatches, (rect, { box: [x, y, width, height], color }) =>
        setAttributes(rect, { x, y, width, height, fill: color }),
      );
      this.showCaptions(captions, size);
      captions.forEach(({ point }, k) => {
        if (point) this.fader.texts.set(this.captions.children[k], point);
        else this.captions.children[k].removeAttribute('data-hidden');
      });
    });
    this.fader.drawn();
  }

  marks({ scene, camera, viewNode, width, height, pixelRatio }: RenderView): Mark[] {
    const size = [width / pixelRatio, height / pixelRatio];
    const plots = plotsIn(scene);
    const { captions, swatches } = this.layOut(plots, camera.viewProjection, size);
    this.setInk(plots, inkOn(viewNode));
    return [
      ...swatches.map(({ box: [x, y, wide, high], color }): Mark => {
        return { kind: 'path', path: `M${x} ${y}h${wide}v${high}h${-wide}z`, color };
      }),
      ...this.captionMarks(captions, ({ point }) => !!point && isHidden(scene, camera, point)),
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
