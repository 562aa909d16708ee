import { addStyles, html } from '../elements/dom.js';
import type { GlSteps } from '../elements/tags/steps.js';
import type { GlViewer } from '../elements/viewer.js';
import { copyOfCaption } from './caption.js';
import { Pager } from './pager.js';
import { sceneStyles } from './styles.js';

// Copies of the captions, for where the steps themselves cannot be seen.

/** All outside a fullscreen scene is out of the reader's reach, so steps that stand there get a twin over its picture. */
export class FullscreenTwin {
  readonly pager: Pager;
  private readonly caption = html('div');
  private readonly box: HTMLElement;

  constructor(
    private readonly tag: GlSteps,
    { viewport, shadowRoot }: GlViewer,
    go: (index: number) => void,
  ) {
    this.pager = new Pager(tag, go);
    addStyles(shadowRoot!, sceneStyles);
    this.box = viewport.addPart('div', 'steps');
    this.box.append(this.pager.element, this.caption);
  }

  update(): void {
    const step = this.tag.steps[this.tag.index];
    this.pager.update();
    this.caption.replaceChildren(step ? copyOfCaption(step) : '');
  }

  remove(): void {
    this.box.remove();
  }
}

/** A picture has no room for all of the captions that lie over it, so on paper they follow it. */
export function printCaptionsAfter(scene: Element, { steps }: GlSteps): void {
  const copies = steps.map(copyOfCaption);
  for (const copy of copies) copy.style.marginBlock = '0.8em';
  scene.after(...copies);
  addEventListener('afterprint', () => copies.forEach((copy) => copy.remove()), { once: true });
}
