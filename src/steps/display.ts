import type { ReactiveController } from '@lit/reactive-element';
import { addStyles } from '../elements/dom.js';
import { isFullscreen } from '../elements/is-fullscreen.js';
import type { GlSteps } from '../elements/tags/steps.js';
import type { GlViewer } from '../elements/viewer.js';
import { createPanel, sceneAround } from '../widgets/panel.js';
import { captionOf } from './caption.js';
import { Pager } from './pager.js';
import { Scrolling } from './scrolling.js';
import { FullscreenTwin, printCaptionsAfter } from './stand-ins.js';
import { sceneStyles, stepsStyles } from './styles.js';

/** What the reader sees of a sequence: its captions, and its buttons or its scrolling. */
export class Display implements ReactiveController {
  scrolling?: Scrolling;
  private readonly panel: HTMLElement;
  readonly pager: Pager;
  private viewer?: GlViewer;
  private twin?: FullscreenTwin;
  private listening?: AbortController;

  /** `go` takes the reader's choice of a step. */
  constructor(
    private readonly tag: GlSteps,
    private readonly go: (index: number) => void,
  ) {
    this.panel = createPanel(tag, stepsStyles);
    this.pager = new Pager(tag, go);
    this.panel.append(this.pager.element, tag.shadowRoot!.querySelector('slot')!);
    tag.addController(this);
  }

  hostConnected(): void {
    const { tag } = this;
    const { signal } = (this.listening = new AbortController());
    const print = (): void => {
      const scene = sceneAround(tag);
      if (scene && !tag.hidden) printCaptionsAfter(scene, tag);
    };
    addEventListener('beforeprint', print, { signal });
    for (const prefix of ['', 'webkit'])
      document.addEventListener(`${prefix}fullscreenchange`, () => this.followFullscreen(), { signal });
  }

  hostDisconnected(): void {
    this.listening?.abort();
    this.twin?.remove();
    this.twin = undefined;
    this.endScrolling();
  }

  update(viewer?: GlViewer): void {
    const { tag, panel } = this;
    const { steps, index } = tag;
    const around = sceneAround(tag);
    const scrolls = tag.node.values.mode === 'scroll' && !around;
    this.viewer = viewer;
    if (around?.shadowRoot) addStyles(around.shadowRoot, sceneStyles);
    panel.classList.toggle('scroll', scrolls);
    for (const step of steps)
      captionOf(step).show(around ? 'over' : scrolls ? 'scroll' : 'paged', steps[index]);
    this.pager.update();
    this.twin?.update();
    // The page under a fullscreen scene is laid out anew, which is no reading.
    const follows = scrolls && !this.twin;
    if (!follows || this.scrolling?.viewer !== viewer) this.endScrolling();
    if (follows) this.scrolling ??= new Scrolling(tag, panel, viewer, this.go);
  }

  /** Has a screen reader say the present step, unless it has all of them to read. */
  speak(): void {
    if (!this.scrolling) (this.twin ?? this).pager.speak();
  }

  /** Brings the present step into sight, with its picture. */
  reveal(): void {
    if (this.scrolling) return this.scrolling.reveal();
    // Where there is no room for both, the picture wins.
    for (const box of this.twin ? [] : [this.tag, this.viewer]) box?.scrollIntoView({ block: 'nearest' });
  }

  private endScrolling(): void {
    this.scrolling?.end();
    this.scrolling = undefined;
  }

  private followFullscreen(): void {
    const { tag } = this;
    const viewers = [...tag.owner.viewports].map(({ element }) => element);
    const covering = tag.hidden
      ? undefined
      : viewers.find((viewer) => isFullscreen(viewer) && !viewer.contains(tag));
    if (!!covering === !!this.twin) return;
    this.twin?.remove();
    this.twin = covering && new FullscreenTwin(tag, covering, this.go);
    this.update(this.viewer);
    this.scrolling?.reveal();
  }
}
