// Each edit builds the markup anew. What the reader did by hand is done again, unless the edit was to that very thing.
import type { GlViewer } from '../../../src/elements/viewer.js';
import type { Handling } from '../../../src/handling/handling.js';
import type { Stage } from './stage.js';

type Input = HTMLInputElement;

const INPUTS = 'input, select, textarea, gl-slider, gl-let, gl-handle, gl-steps';
const CAMERA_ATTRIBUTES = [
  'id',
  'for',
  'controls',
  'eye',
  'target',
  'direction',
  'view-matrix',
  'up',
  'space',
];

/** Leaves the last picture in the new box until that has its own, which may have to wait for a shader. */
function coverUntilDrawn(viewer: GlViewer, { viewport: { canvas } }: GlViewer): void {
  const uncover = (): void => canvas.remove();
  canvas.setAttribute('aria-hidden', 'true');
  canvas.removeAttribute('tabindex');
  canvas.style.pointerEvents = 'none';
  viewer.shadowRoot!.append(canvas);
  for (const type of ['gl-frame', 'gl-problem']) viewer.addEventListener(type, uncover, { once: true });
  viewer.ready.then(uncover);
}

function framingOf({ viewport }: GlViewer): string {
  const { target, distance } = viewport.cameraState.framed ?? {};
  return `${target} ${distance}`;
}

async function continueCamera(viewer: GlViewer, old: GlViewer): Promise<void> {
  const before = old.viewport.controls.handling as Handling | undefined;
  if (!before?.moved) return;
  if (CAMERA_ATTRIBUTES.some((name) => viewer.getAttribute(name) !== old.getAttribute(name))) return;
  const { controls } = viewer.viewport;
  viewer.need('handling');
  (controls.handling as Handling).takeOver(before);
  await viewer.ready;
  // A pan or zoom that suited other content could leave this out of sight.
  if (viewer.isConnected && framingOf(viewer) !== framingOf(old)) controls.reframe();
}

function continuePause({ driver }: GlViewer, wasHeld?: boolean): void {
  if (!driver || wasHeld === undefined) return;
  driver.playback.held = wasHeld;
  driver.playback.update();
}

export class Continuity {
  private readonly touched = new WeakSet<EventTarget>();

  constructor(private readonly stage: Stage) {
    stage.root.addEventListener('input', ({ target }) => this.touched.add(target!));
  }

  /** Runs `rebuild`, and carries over to the new elements. */
  across(rebuild: () => void): void {
    const inputs = this.inputsByMarkup();
    const viewers = this.viewers();
    const held = viewers.map(({ driver }) => driver?.playback.held);
    rebuild();
    this.viewers().forEach((viewer, k) => {
      const old = viewers[k];
      if (old?.localName !== viewer.localName) return;
      if (old.viewport.started) coverUntilDrawn(viewer, old);
      // The invitation to drag would come again with every key.
      if (old.viewport.started) viewer.viewport.controls.hint.dismiss();
      continueCamera(viewer, old);
      continuePause(viewer, held[k]);
      // As on a fresh load, the content is framed before any input is moved.
      viewer.viewport.cameraNow();
    });
    for (const [markup, group] of this.inputsByMarkup())
      group.forEach((input, k) => this.continueInput(input, inputs.get(markup)?.[k]));
  }

  private continueInput(input: Input, old?: Input): void {
    if (!old || !this.touched.has(old)) return;
    if (/^(checkbox|radio)$/.test(old.type)) input.checked = old.checked;
    else input.value = old.value;
    input.dispatchEvent(new Event('input', { bubbles: true }));
  }

  private viewers(): GlViewer[] {
    return this.stage.elements.filter((element) => element.matches('gl-scene, gl-view')) as GlViewer[];
  }

  /** Inputs that share a name, as radio buttons do, count as one. */
  private inputsByMarkup(): Map<string, Input[]> {
    const { stage } = this;
    const groups = new Map<string, Input[]>();
    for (const input of stage.elements.filter((element) => element.matches(INPUTS)) as Input[]) {
      const name = input.getAttribute('name') ?? input.id;
      groups.set(name, [...(groups.get(name) ?? []), input]);
    }
    // The step that is being edited stays in sight.
    const textOf = (source: Element): string =>
      (source.matches('gl-steps') ? (source.cloneNode() as Element) : source).outerHTML;
    const markupOf = (group: Input[]): string => group.map((input) => textOf(stage.sourceOf(input)!)).join();
    return new Map([...groups.values()].map((group) => [markupOf(group), group]));
  }
}
