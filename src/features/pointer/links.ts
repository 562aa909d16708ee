import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { css } from '@lit/reactive-element';
import { showSlot } from '../../classroom/slot.js';
import { forEachMember } from '../../elements/member.js';
import type { GlScene } from '../../elements/scene.js';
import { emptyBox } from '../../scene/extent.js';

/** Rows beyond this many of one part are sampled. */
const MAX_ROWS = 200;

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
function boxOnScreen(link: Element, clip: Float64Array): Float64Array {
  const box = emptyBox();
  forEachMember(link, ({ node }) => {
    for (const { geometry, rows } of node.parts)
      for (let copy = 0; copy < rows!.end; copy += Math.ceil(rows!.end / MAX_ROWS)) {
        const model = rows!.batch.matrices.data.subarray((rows!.row + copy) * 16);
        const { min, max } = geometry.bounds;
        for (let corner = 0; corner < 8; corner++) {
          const point = [...min.map((low, k) => ((corner >> k) & 1 ? max[k] : low)), 1];
          transformMat4(point, transformMat4(point, point, model), clip);
          for (let k = 0; point[3] > 0 && k < 3; k++) {
            box[k] = Math.min(box[k], point[k] / point[3]);
            box[k + 3] = Math.max(box[k + 3], point[k] / point[3]);
          }
        }
      }
  });
  return box;
}

/** Lets the keyboard reach the links around a scene's meshes, and draws a ring round the meshes of the focused one. */
export class Links {
  private readonly ring: HTMLElement;
  private focused?: Element;

  constructor(private readonly scene: GlScene) {
    showSlot(scene);
    scene.shadowRoot!.adoptedStyleSheets.push(styles.styleSheet!);
    (this.ring = scene.addPart('div', 'link-focus')).hidden = true;
    for (const type of ['focusin', 'focusout'])
      scene.addEventListener(type, ({ target }) => {
        const link = target as Element;
        this.focused =
          type === 'focusin' && link.matches('a:focus-visible:has(gl-mesh,gl-arrow)') ? link : undefined;
        this.placeRing();
      });
    scene.addEventListener('gl-frame', () => this.placeRing());
  }

  /** Shows a link, which has no box of its own to see, and gives it a name if it has none. */
  admit(link: HTMLElement): void {
    if (link.style.visibility) return;
    link.style.visibility = 'visible';
    link.style.outline = 'none';
    if (link.matches('[aria-label],[aria-labelledby],[title]') || link.querySelector('gl-label')) return;
    link.ariaLabel = link.querySelector<HTMLElement>('[title]')?.title || link.getAttribute('href');
  }

  private placeRing(): void {
    const { ring, focused, scene } = this;
    ring.hidden = !focused;
    if (!focused) return;
    const { width, height } = scene.box;
    const [left, bottom, , right, top] = boxOnScreen(focused, scene.cameraFor(width / height).clip);
    // A link that is out of sight gets its ring at the edge, so that the focus is never lost.
    ring.style.inset = [1 - top, 1 - right, 1 + bottom, 1 + left]
      .map((gap) => `clamp(2px, ${gap < Infinity ? gap * 50 : 0}% - 4px, 100% - 12px)`)
      .join(' ');
  }
}
