import type { ReactiveController } from '@lit/reactive-element';
import { claim } from '../elements/controls.js';
import { addRules, addStyles, html, withAttribute } from '../elements/dom.js';
import type { GlScene } from '../elements/tags/scene.js';
import { fault, isFault } from '../problems/fault.js';
import type { ButtonName } from '../scene/values.js';
import { showFace, type Action } from './action.js';
import { barStyles, roomRules } from './styles.js';

/** The buttons of one scene. */
export class Bar implements ReactiveController {
  private readonly box: HTMLElement;
  private readonly buttons = new Map<ButtonName, HTMLButtonElement>();
  private readonly setRules: (text: string) => void;

  constructor(
    private readonly scene: GlScene,
    private readonly actions: Record<ButtonName, Action>,
  ) {
    const box = (this.box = scene.viewport.addPart('div', 'buttons'));
    addStyles(scene.shadowRoot!, barStyles);
    this.setRules = addRules(scene.shadowRoot!);
    box.lang = 'en';
    withAttribute(withAttribute(box, 'role', 'group'), 'aria-label', '3D view');
    // A scene may stand inside a link, or on a slide that turns at Space.
    box.addEventListener('click', claim);
    for (const type of ['keydown', 'keyup'] as const)
      box.addEventListener(type, (event) => /^( |Enter)$/.test(event.key) && event.stopPropagation());
    new ResizeObserver(() => this.makeRoom()).observe(box);
    scene.addController(this);
  }

  hostUpdated(): void {
    const { scene, box, actions } = this;
    const names = scene.node.values.buttons ?? [];
    const wanted = [...new Set(names)].map((name) => this.buttons.get(name) ?? this.create(name));
    const present = [...box.querySelectorAll('[part~=button]')];
    if (wanted.length !== present.length || wanted.some((button, k) => button !== present[k])) {
      this.dismissAll();
      box.replaceChildren(...wanted);
      scene.report('buttons press');
      this.makeRoom();
    }
    for (const name of names) {
      const button = this.buttons.get(name)!;
      const isOffered = actions[name].isOffered?.(scene.viewport) ?? true;
      if (button.hidden !== isOffered) continue;
      button.hidden = !isOffered;
      this.makeRoom();
    }
    scene.report('buttons caution', names.map((name) => actions[name].caution?.()).find(Boolean));
  }

  hostDisconnected(): void {
    this.dismissAll();
  }

  private dismissAll(): void {
    for (const [name, button] of this.buttons) this.actions[name].dismiss?.(button);
  }

  private create(name: ButtonName): HTMLButtonElement {
    const action = this.actions[name];
    const button = html('button', `button ${name}`);
    button.type = 'button';
    button.hidden = true;
    button.onclick = () => this.press(action, button);
    showFace(button, action);
    action.attach?.(this.scene.viewport, button);
    this.buttons.set(name, button);
    return button;
  }

  private async press(action: Action, button: HTMLButtonElement): Promise<void> {
    const { scene } = this;
    // Published at once, so that the same failure brings a dismissed notice back.
    scene.report('buttons press');
    scene.owner.problems.flush();
    try {
      await action.press(scene.viewport, button);
    } catch (thrown) {
      const reason = thrown instanceof Error ? thrown.message : String(thrown);
      scene.report('buttons press', isFault(thrown) ? thrown : fault('button-failed', action.label, reason));
    }
  }

  private makeRoom(): void {
    const { scene, box } = this;
    const { viewport, driver } = scene;
    box.hidden = !box.querySelector('[part~=button]:not([hidden])');
    // On paper it has no width, and the picture is not drawn again.
    const width = matchMedia('print').matches ? viewport.barWidth : box.offsetWidth;
    if (width === viewport.barWidth) return;
    this.setRules(roomRules((viewport.barWidth = width)));
    // Only a legend makes the framing depend on it.
    if (driver?.scene.subjects.axes) driver.scene.layout++;
    viewport.invalidate();
  }
}
