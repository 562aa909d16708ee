import type { ReactiveController } from '@lit/reactive-element';
import { scalar } from '../scene/read.js';
import { freeUnused } from '../stage/loop.js';
import { allViewports } from './all-viewports.js';
import { refuseDragging } from './controls.js';
import { addRules } from './dom.js';
import { freeFarPictures } from './kept-pictures.js';
import { prepareForPrint } from './printing.js';
import type { GlViewer } from './viewer.js';
import type { Viewport } from './viewport.js';

/** No side of a canvas is drawn larger than this, which every WebGL2 device in use can do. */
const MAX_SIDE = 4096;
const MAX_PIXEL_RATIO = 2;

let resizes: ResizeObserver | undefined;
let sightings: IntersectionObserver | undefined;

/** Zoom, another monitor and a slide show's scale change the pixels needed, with no change in CSS size. */
function remeasure(): void {
  // The page's own handlers go first.
  setTimeout(() => allViewports().forEach(({ visible, box }) => visible && box.measure()));
}

/** One pair of observers and one set of listeners serve every scene on the page. */
function watchPage(): void {
  resizes = new ResizeObserver((entries) => {
    const boxes = entries.map(({ target }) => (target as GlViewer).viewport.box);
    boxes.forEach((box) => box.measure());
    // A change of size from within an observer is an error on the page.
    setTimeout(() => boxes.forEach((box) => box.followWidening()));
  });
  sightings = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) (target as GlViewer).viewport.box.see(isIntersecting);
      freeUnused(true);
    },
    { rootMargin: '100px' },
  );
  matchMedia('(-webkit-min-device-pixel-ratio:1.4)').onchange = remeasure;
  for (const type of ['resize', 'transitionend']) addEventListener(type, remeasure);
  addEventListener('beforeprint', () => prepareForPrint(allViewports()));
  addEventListener('dragstart', refuseDragging, true);
}

/** Follows the size of a scene or view, and whether it can be seen. */
export class CanvasBox implements ReactiveController {
  /** In CSS pixels. */
  width = 0;
  height = 0;
  /** Whether it has been looked for on the screen since it was connected. */
  private located = false;
  /** Device pixels for each CSS pixel, with any CSS scaling. */
  private density = 1;
  /** The host's rule from `width` and `height`. */
  sizeRule = '';
  private isWidened = false;
  private setRules?: (text: string) => void;

  private readonly host: GlViewer;

  constructor(private readonly viewport: Viewport) {
    (this.host = viewport.element).addController(this);
  }

  hostConnected(): void {
    if (!resizes) watchPage();
    resizes!.observe(this.host);
    sightings!.observe(this.host);
  }

  hostDisconnected(): void {
    resizes!.unobserve(this.host);
    sightings!.unobserve(this.host);
    this.viewport.visible = this.located = false;
  }

  /** `width` and `height` become rules of the host, which any rule of the page overrides. */
  applySize(): void {
    const {
      node,
      markup: { raw },
      shadowRoot,
    } = this.host;
    const [width, height] = [scalar(node, 'width')!, scalar(node, 'height')!];
    const [wide, high] = [raw.width, raw.height].map((text) => (/%/.test(text as string) ? '%' : 'px'));
    const shape = wide + high === 'pxpx' && width * height ? `aspect-ratio:${width}/${height}` : '';
    // In less room than its width, it keeps its shape. Unlike `auto`, `min-content` is not stretched by a flex row.
    const tall = shape && !this.isWidened ? `min-content;${shape}` : height + high;
    // CSS drops the declaration of a side that is not set.
    this.sizeRule = `:host{width:min(${width + wide},100%);height:${tall}}`;
    (this.setRules ??= addRules(shadowRoot!))(
      this.sizeRule +
        `:host::before{grid-template-columns:minmax(0,${width}px);${shape && `${shape};max-height:none`}}`,
    );
  }

  /** A box that the page's CSS makes wider than `width` keeps its `height`. CSS alone cannot tell. */
  followWidening(): void {
    const isWidened = this.width > scalar(this.host.node, 'width')! + 1;
    if (isWidened === this.isWidened) return;
    this.isWidened = isWidened;
    this.applySize();
    this.measure();
  }

  see(visible: boolean): void {
    const { viewport } = this;
    const hasLeft = viewport.visible && !visible;
    this.located = true;
    viewport.visible = visible && this.host.isConnected;
    if (hasLeft) freeFarPictures(viewport);
    if (!viewport.visible) return;
    this.measure();
    this.followWidening();
    viewport.driver?.want();
    viewport.wake();
  }

  /** The observers report only after the first frame, which need not wait for them. */
  locate(): void {
    if (this.located || !this.host.isConnected) return;
    const { top, bottom, left, right, width } = this.host.getBoundingClientRect();
    this.see(
      width > 0 &&
        this.host.checkVisibility?.() !== false &&
        bottom > 0 &&
        right > 0 &&
        top < innerHeight &&
        left < innerWidth,
    );
  }

  measure(): void {
    const { canvas } = this.viewport;
    const style = getComputedStyle(canvas);
    const shown = canvas.getBoundingClientRect();
    const width = shown.width && parseFloat(style.width);
    const height = shown.height && parseFloat(style.height);
    // Rounded, so that an error in the last digit is not a resize.
    const zoom = Math.round(Math.min(shown.width / width, shown.height / height) * 100) / 100;
    const density = Math.min(devicePixelRatio, MAX_PIXEL_RATIO) * Math.max(1, zoom || 1);
    if (width === this.width && height === this.height && density === this.density) return;
    this.width = width;
    this.height = height;
    this.density = density;
    this.viewport.invalidate();
  }

  /** The size to draw at. */
  pixels(): { width: number; height: number; pixelRatio: number } {
    const { width, height } = this;
    const asked = scalar(this.host.node, 'resolution')!;
    const pixelRatio = Math.min(asked > 0 ? asked : this.density, MAX_SIDE / Math.max(width, height));
    const side = (css: number): number => Math.max(1, Math.round(css * pixelRatio));
    return { width: side(width), height: side(height), pixelRatio };
  }
}
