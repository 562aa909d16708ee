import type { ReactiveController } from '@lit/reactive-element';
import { GlElement } from '../elements/element.js';
import { IdBinding } from '../elements/id-binding.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import { fault, type Fault } from '../problems/fault.js';
import { sceneAround } from './panel.js';

export interface ReferenceOptions {
  /** The property that holds the id. */
  attribute: 'for' | 'subject' | 'on';
  /** The names, without `gl-`, of the tags that will do. */
  tags: string[];
  /** Chooses the tag when the attribute is left out. Without this, it may be left out. */
  unnamed?: () => Element | undefined;
  /** Whether it has a use for that tag now. Unless given, it always has. */
  isNeeded?(): boolean;
  /** Runs when the tag, or its scene, is another. */
  changed(target?: GlElement): void;
}

/** Follows the tag that an instrument shows, and says so when there is none. */
export class Reference implements ReactiveController {
  target?: GlElement;
  private driver?: SceneDriver;
  private readonly binding: IdBinding;
  /** Runs while the attribute is left out and there is no tag to choose, since a script may add one. */
  private readonly lookout = new MutationObserver(() => this.options.unnamed?.() && this.host.refresh());
  /** Rides on the target, which may move to another scene or, being a view, find one later. */
  private readonly rider: ReactiveController = {
    hostConnected: () => this.host.refresh(),
    hostDisconnected: () => this.host.refresh(),
    hostUpdated: () => this.target?.driver !== this.driver && this.host.refresh(),
  };

  constructor(
    private readonly host: GlElement & {
      node: { values: Partial<Record<ReferenceOptions['attribute'], string | null>> };
    },
    private readonly options: ReferenceOptions,
  ) {
    this.binding = new IdBinding(host, () => host.node.values[options.attribute]);
    host.addController(this);
    if (document.readyState === 'loading')
      document.addEventListener('readystatechange', () => host.refresh(), { once: true });
  }

  hostDisconnected(): void {
    this.lookout.disconnect();
    this.aim(undefined);
  }

  hostUpdated(): void {
    const { host, binding } = this;
    const { attribute, tags, unnamed, isNeeded } = this.options;
    if (!host.isConnected) return;
    const isWanted = !!binding.id || (isNeeded?.() ?? true);
    const found = binding.id ? binding.element : isWanted ? unnamed?.() : undefined;
    this.lookout.disconnect();
    if (isWanted && unnamed && !binding.id && !found)
      this.lookout.observe(host.getRootNode(), { childList: true, subtree: true });
    this.aim(found instanceof GlElement && tags.includes(found.localName.slice(3)) ? found : undefined);
    host.report(`${attribute} target`, isWanted && !this.target && this.explain(found));
  }

  private aim(target?: GlElement): void {
    if (target === this.target && target?.driver === this.driver) return;
    this.target?.removeController(this.rider);
    this.driver = target?.driver;
    (this.target = target)?.addController(this.rider);
    const { problems } = this.host.owner;
    this.options.changed(target);
    // The host's faults now go to another log, and `ready` looks after that one alone.
    if (problems !== this.host.owner.problems) problems.flush();
  }

  private explain(found?: Element): Fault | false {
    const { id, missing } = this.binding;
    const { tags, unnamed } = this.options;
    if (found) return fault('wrong-target', found.localName, tags);
    if (!id) return !!unnamed && document.readyState !== 'loading' && fault('no-target', tags);
    return (
      missing &&
      fault('missing-target', id, tags, this.binding.candidates(`${tags.map((tag) => `gl-${tag}`)}`))
    );
  }
}

/** What a tag with no `for` means: the only such tag in the scene around it, or in the closest ancestor that has any. */
export function onlyOneNear(element: Element, tag: string): Element | undefined {
  const driver = sceneAround(element);
  if (driver?.localName === tag) return driver;
  for (let up: ParentNode | null = driver ?? element.parentNode; up; up = up.parentNode) {
    const found = up.querySelectorAll(tag);
    if (found.length) return found.length === 1 ? found[0] : undefined;
  }
}
