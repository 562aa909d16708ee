import { css } from '@lit/reactive-element';
import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { addStyles } from '../elements/dom.js';
import { forEachMember } from '../elements/member.js';
import { showSlot } from '../elements/overlay-slot.js';
import type { Viewport } from '../elements/viewport.js';
import { boxCorners, emptyBox, growBox } from '../math/bounds.js';
import { product, transformPoint } from '../math/matrices.js';
import { MeshNode } from '../scene/nodes.js';

/** Instances beyond this many of one primitive are sampled. */
const MAX_SAMPLES = 200;

const styles = css`
  [part='link-focus'] {
    position: absolute;
    border-radius: 6px;
    outline: 2px solid #005fcc;
    outline-offset: -2px;
    box-shadow: 0 0 0 2px #fff;
    pointer-events: none;
  }
`;

/** The box around a link's meshes in the picture: the least x y z in NDC, then the greatest. */
function boxOnScreen(link: Element, viewProjection: Float64Array): Float64Array {
  const box = emptyBox();
  forEachMember(link, ({ node }) => {
    for (const { geometry, range } of node instanceof MeshNode ? node.primitives : []) {
      const { batch, start, count } = range!;
      for (let index = 0; index < count; index += Math.ceil(count / MAX_SAMPLES)) {
        const toClip = product(viewProjection, batch.worldMatrixOf(start + index));
        for (const corner of boxCorners(geometry.bounds.min, geometry.bounds.max))
          if (transformMat4([], [...corner, 1], toClip)[3] > 0)
            growBox(box, transformPoint(toClip, corner), 0);
      }
    }
  });
  return box;
}

/** The name that a link lacks, if it has none but for its `aria-label`. */
function nameFor(link: HTMLElement): string | null {
  if (link.matches('[aria-labelledby],[title]') || link.querySelector('gl-label')) return null;
  return link.querySelector<HTMLElement>('[title]')?.title || link.getAttribute('href') || null;
}

/** Lets the keyboard reach the links around a scene's meshes, and draws a ring round the meshes of the focused one. */
export class Links {
  private readonly ring: HTMLElement;
  private focused?: Element;
  private readonly admitted = new WeakSet<Element>();
  /** The `aria-label` that each link was given here, and not by its author. */
  private readonly givenNames = new WeakMap<Element, string>();
  /** A link is the page's own element, so what it needs must be in attributes. A page that morphs takes those away. */
  private readonly edits = new MutationObserver((records) => this.admitAgain(records));
  private readonly titles = new MutationObserver((records) => this.admitAgain(records));

  constructor(private readonly viewport: Viewport) {
    const scene = viewport.element;
    showSlot(scene);
    addStyles(scene.shadowRoot!, styles);
    (this.ring = viewport.addPart('div', 'link-focus')).hidden = true;
    for (const type of ['focusin', 'focusout'])
      scene.addEventListener(type, ({ target }) => {
        const link = target as Element;
        const hasRing =
          type === 'focusin' &&
          link.matches('a:focus-visible') &&
          link.querySelector('gl-mesh,gl-arrow,gl-group');
        this.focused = hasRing ? link : undefined;
        this.placeRing();
      });
    scene.addEventListener('gl-frame', () => this.placeRing());
  }

  /** Shows a link, which has no box of its own to see, and gives it a name if it has none. */
  admit(link: HTMLElement): void {
    this.admitted.add(link);
    this.edits.observe(link, { attributeFilter: ['style', 'aria-label', 'aria-labelledby', 'href'] });
    this.titles.observe(link, { attributeFilter: ['title'], subtree: true });
    if (!link.style.visibility) Object.assign(link.style, { visibility: 'visible', outline: 'none' });
    const present = link.getAttribute('aria-label');
    if (present !== null && present !== this.givenNames.get(link)) return;
    const name = nameFor(link);
    if (name === present) return;
    if (name) {
      this.givenNames.set(link, name);
      link.setAttribute('aria-label', name);
    } else link.removeAttribute('aria-label');
  }

  private admitAgain(records: MutationRecord[]): void {
    for (const { target } of records) {
      const link = (target as Element).closest('a');
      if (link && this.admitted.has(link) && this.viewport.element.contains(link)) this.admit(link);
    }
  }

  private placeRing(): void {
    const { ring, focused, viewport } = this;
    ring.hidden = !focused;
    if (!focused) return;
    const { width, height } = viewport.box;
    const [left, bottom, , right, top] = boxOnScreen(
      focused,
      viewport.cameraFor(width / height).viewProjection,
    );
    // A link that is out of sight gets its ring at the edge, so that the focus is never lost.
    ring.style.inset = [1 - top, 1 - right, 1 + bottom, 1 + left]
      .map((gap) => `clamp(2px, ${gap < Infinity ? gap * 50 : 0}% - 4px, 100% - 12px)`)
      .join(' ');
  }
}
