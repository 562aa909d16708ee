import { css, type ReactiveController } from '@lit/reactive-element';
import { addRules } from '../../elements/dom.js';
import type { GlView } from '../../elements/tags/classroom.js';
import { isSet } from '../../scene/read.js';
import type { ViewValues } from '../../scene/values.js';
import { sceneAround } from '../../widgets/panel.js';

/** Inside a scene's tag a view is an inset. */
const insetStyles = css`
  :host {
    flex: none;
    width: 36%;
    margin: 6px;
    border: 1px solid #8888;
    border-radius: 4px;
    visibility: visible;
    pointer-events: auto;
  }
`;

const isContent = (node: ChildNode): boolean =>
  node instanceof Element ? node.slot !== 'fallback' : node instanceof Text && !!node.data.trim();

/** How a view stands in the page: its scene's size and background unless it has its own, and nothing swallowed. */
export class ViewLayout implements ReactiveController {
  /** Stands between the view's own values and the defaults. */
  private readonly inherited: Partial<ViewValues>;
  private readonly setRules: (text: string) => void;
  private size = '';
  private isInset = false;

  constructor(private readonly view: GlView) {
    const { values } = view.node;
    Object.setPrototypeOf(values, (this.inherited = Object.create(Object.getPrototypeOf(values))));
    this.setRules = addRules(view.shadowRoot!);
    // A page that morphs puts back what the view has swallowed.
    new MutationObserver(() => view.refresh()).observe(view, { childList: true });
  }

  /** Runs whenever the scene is brought up to date. */
  readonly inherit = (): void => {
    const { driver, node } = this.view;
    if (!driver) return;
    this.inherited.background = driver.root.values.background;
    const sized = isSet(node, 'width') || isSet(node, 'height');
    const size = this.isInset ? insetStyles.cssText : sized ? '' : driver.viewport.box.sizeRule;
    if (size === this.size) return;
    // In a layer, it gives way to the view's own size.
    this.setRules(`@layer{${(this.size = size)}}`);
    // The observer of sizes would tell of it only after the next picture.
    this.view.viewport.box.measure();
  };

  hostUpdated(): void {
    const { view } = this;
    this.isInset = !!sceneAround(view);
    this.inherit();
    // A view's box is its picture, so what `<gl-view />` swallowed cannot be shown inside it.
    const children = [...view.childNodes];
    if (document.readyState !== 'loading' && children.some(isContent))
      view.after(...children.filter((child) => (child as Element).slot !== 'fallback'));
  }
}
