import { ReactiveElement, type ReactiveController } from '@lit/reactive-element';
import { SceneNode } from '../scene/node.js';
import { defaultsOf, type Declaration } from './attribute.js';
import { adoptSheets } from './dom.js';
import { Markup, type Cause } from './markup.js';
import { Needs } from './needs.js';
import { Owner } from './owner.js';
import type { FaultAbout } from './problem-log.js';
import type { SceneDriver } from './scene-driver.js';
import type { SubjectName } from './slots.js';
import { subjects } from './subjects.js';

/** Attributes that are surely not misspellings of ours. The check that loads for the rest knows more. */
const FOREIGN = /^(id|class|style|hidden|(data|aria)-.*)$/;

export const POINTER_EVENT = /click|pointer|mouse|contextmenu/i;

/** What all tags share: a node, the markup that sets it, and a place in a scene. The rest is in controllers. */
export class GlElement extends ReactiveElement {
  /** @internal By property name and by attribute name. */
  static declarations = new Map<string, Declaration>();
  /** @internal */
  static nodeType = SceneNode;
  /** @internal A tag whose defaults serve for the attributes that this one lacks. */
  static drawnAs?: typeof GlElement;
  /** @internal A subject that every such tag needs. */
  static subject?: SubjectName;
  /** @internal The events whose listeners need to know what is under the pointer. */
  static pickedEvents?: RegExp;

  static override get observedAttributes(): string[] {
    return [
      ...super.observedAttributes,
      ...[...this.declarations.values()].map(({ attribute }) => attribute),
    ];
  }

  /** @internal */
  readonly node: SceneNode;
  /** @internal */
  readonly markup: Markup;
  /** @internal Of the scene that it belongs to or shows. */
  driver?: SceneDriver = undefined;
  declare private ownOwner?: Owner;
  declare private needs?: Needs;
  declare private controlled?: boolean;

  constructor() {
    super();
    const type = this.constructor as typeof GlElement;
    this.node = new type.nodeType(defaultsOf(type), this);
    this.markup = new Markup(this, type.declarations);
  }

  /** @internal Holds its inputs, problems and pending loads. */
  get owner(): Owner {
    return this.driver?.owner ?? (this.ownOwner ??= new Owner(this));
  }

  /** @internal The node whose copies it is part of. */
  get copiedWith(): SceneNode | undefined {
    return this.node.parent;
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  override addController(controller: ReactiveController): void {
    this.controlled = true;
    super.addController(controller);
  }

  /** @internal Lit's update serves the controllers, so a tag with none is spared it. */
  override requestUpdate(): void {
    if (this.controlled) super.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A property that was set before the tag was defined hides the real one.
    for (const name of Object.keys(this)) {
      const declaration = this.markup.declarations.get(name);
      if (declaration?.name !== name) continue;
      this.markup.write(declaration, Reflect.get(this, name));
      Reflect.deleteProperty(this, name);
    }
  }

  /** @internal */
  adoptedCallback(): void {
    if (this.shadowRoot) adoptSheets(this.shadowRoot);
  }

  override attributeChangedCallback(name: string, _: string | null, text: string | null): void {
    const declaration = this.markup.declarations.get(name)!;
    // XHTML writes a switch as paused="paused".
    this.markup.write(declaration, text === name && typeof declaration.initial === 'boolean' ? '' : text);
    // Developer tools rename an attribute without calling any method.
    if (text === null) this.checkAttributes();
  }

  override setAttribute(name: string, value: string): void {
    super.setAttribute(name, value);
    if (this.markup.live) this.checkAttribute(name);
  }

  /** @internal */
  override setAttributeNS(namespace: string | null, name: string, value: string): void {
    super.setAttributeNS(namespace, name, value);
    this.checkAttributes();
  }

  /** @internal */
  override setAttributeNode(attribute: Attr): Attr | null {
    const old = super.setAttributeNode(attribute);
    this.checkAttributes();
    return old;
  }

  /** @internal */
  override toggleAttribute(name: string, force?: boolean): boolean {
    const isOn = super.toggleAttribute(name, force);
    this.checkAttributes();
    return isOn;
  }

  /** @internal Vue clears a property by setting it to '' or 0 and removing its attribute, which may never have been there. */
  override removeAttribute(name: string): void {
    super.removeAttribute(name);
    const declaration = this.markup.declarations.get(name);
    if (declaration) this.markup.write(declaration, null);
  }

  override addEventListener<K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (this: HTMLElement, event: HTMLElementEventMap[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...call: Parameters<EventTarget['addEventListener']>): void;
  override addEventListener(...call: Parameters<EventTarget['addEventListener']>): void {
    super.addEventListener(...(call as [string, EventListener]));
    if ((this.constructor as typeof GlElement).pickedEvents?.test(call[0])) this.need('picking', false);
  }

  /** @internal Called after a value has reached the node. */
  applied(_name: string, _cause: Cause): void {}

  /** @internal Moves the tag into a scene or, with `live` off, out of use. */
  join(live: boolean, driver?: SceneDriver, parent?: SceneNode): void {
    (this.driver?.owner ?? this.ownOwner)?.forget(this);
    this.driver = driver;
    this.markup.live = live;
    this.node.attach(driver?.scene, parent);
    this.refresh();
    this.needs?.restart();
    if (!live) return;
    const { subject } = this.constructor as typeof GlElement;
    if (subject) this.need(subject);
    this.markup.readAll();
    this.checkAttributes();
  }

  /** @internal Runs the controllers' `hostUpdated` soon, and makes `ready` wait for that. */
  refresh(): void {
    if (!this.controlled) return;
    this.requestUpdate();
    this.owner.wait(this.updateComplete);
  }

  /** @internal Sets or clears the fault under a topic. One that starts with a property's name is shown with its value. */
  report(topic: string, wrong?: FaultAbout | false, always?: boolean): void {
    if (wrong && this.markup.live) this.owner.problems.set(this, topic, wrong, always);
    else (this.driver?.owner ?? this.ownOwner)?.problems.clear(this, topic);
  }

  /** @internal Loads a subject for this tag. The scene holds its picture meanwhile, unless told not to. */
  need(name: SubjectName, holds = true): void {
    this.needFor(`${name} ${holds}`, [name], holds);
  }

  /** @internal Says which subjects one cause needs now. */
  needFor(cause: string, names: SubjectName[], holds = true): void {
    // Most tags need nothing that is theirs alone, and keep no record.
    if (this.needs || names.some((name) => !subjects[name] || 'attach' in subjects[name]))
      (this.needs ??= new Needs(this)).set(cause, names, holds);
  }

  private checkAttributes(): void {
    if (this.markup.live) for (const name of this.getAttributeNames()) this.checkAttribute(name);
  }

  private checkAttribute(name: string): void {
    if (this.markup.declarationOf(name) || FOREIGN.test(name)) return;
    if (name.startsWith('on') && POINTER_EVENT.test(name)) this.need('picking', false);
    // The check applies an attribute whose name has wide letters or odd spaces, which changes the picture.
    else this.need('lint', /[^!-~]/.test(name));
  }
}

/** The tag that a node stands for. A helper's node has none. */
export const tagOf = (node: SceneNode): GlElement | undefined => node.tag as GlElement | undefined;
