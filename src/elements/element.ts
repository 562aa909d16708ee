import { ReactiveElement, type ReactiveController } from '@lit/reactive-element';
import { asFault, fault, type Fault } from '../problems/fault.js';
import { late } from '../scene/late.js';
import { EVERYTHING, LOOK, PLACE, SceneNode, type NodeKind, type Values } from '../scene/node.js';
import { parse } from '../values/parse.js';
import { USES_COPY, USES_RANDOM, USES_SURFACE, type Numeric, type ReadInput } from '../values/value.js';
import type { Declaration } from './attribute.js';
import { attachFeature, type FeatureName } from './features.js';
import { ProblemLog } from './problems.js';
import type { GlScene } from './scene.js';

/** The node of a tag. A WeakMap from node to tag would slow every garbage collection. */
class TagNode extends SceneNode {
  declare element?: GlElement;
}

export const elementOf = (node: TagNode): GlElement | undefined => node.element;

late.load = (node, feature) => elementOf(node)?.use(feature, false);

const defaultsByType = new Map<unknown, Values>();
const noInputs: ReadInput = () => undefined;

/** Attributes that are surely not misspellings of ours. The check that loads for the rest knows more. */
const FOREIGN = /^(id|class|style|hidden|(data|aria)-.*)$/;

/**
 * What all tags share. A change is parsed and written straight into the scene's data, since Lit's
 * asynchronous update would cost more than the rest of a frame. Only tags with controllers get one too.
 */
export class GlElement extends ReactiveElement {
  /** @internal By property name and by attribute name. */
  static declarations = new Map<string, Declaration>();
  /** @internal */
  static kind: NodeKind = 'other';
  /** @internal A feature that every such tag needs. */
  static feature?: FeatureName;

  static override get observedAttributes(): string[] {
    return [
      ...super.observedAttributes,
      ...[...this.declarations.values()].map(({ attribute }) => attribute),
    ];
  }

  /** @internal */
  readonly node: SceneNode;
  /** @internal */
  declarations: Map<string, Declaration>;
  /** @internal What was set, by property name. */
  readonly raw: Record<string, unknown> = {};
  /** @internal The scene that it belongs to or shows. */
  scene?: GlScene;
  /** @internal Its own faults, by topic. */
  faults?: Map<string, Fault>;
  /** @internal The input names in each of its values. */
  inputNames?: Map<Declaration, string[]>;
  /** @internal On an owner: the tags whose values name inputs. */
  declare bound?: Set<GlElement>;
  /** @internal On an owner, once the feature has loaded. */
  declare readInput?: ReadInput;
  /** @internal Whether its attributes are being read. */
  protected live = false;
  private features?: Set<FeatureName>;
  declare private controlled?: boolean;
  declare private ownLog?: ProblemLog;
  /** @internal On an owner: what `ready` waits for. */
  declare pending?: Set<Promise<unknown>>;

  constructor() {
    super();
    const type = this.constructor as typeof GlElement;
    let defaults = defaultsByType.get(type);
    if (!defaults) {
      defaultsByType.set(type, (defaults = {}));
      for (const { name, kind, initial } of type.declarations.values())
        defaults[name] = initial === undefined ? initial : parse(kind, initial, noInputs).value;
    }
    this.declarations = type.declarations;
    (this.node = new TagNode(type.kind, defaults)).element = this;
  }

  /** @internal Holds the inputs, problems and pending loads: the scene, or a tag that has none. */
  get owner(): GlElement {
    return this.scene ?? this;
  }

  /** @internal */
  get log(): ProblemLog {
    return (this.owner.ownLog ??= new ProblemLog(this.owner));
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  override addController(controller: ReactiveController): void {
    this.controlled = true;
    super.addController(controller);
  }

  override requestUpdate(): void {
    if (this.controlled) super.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A property that was set before the tag was defined hides the real one.
    const own = this as unknown as Values;
    for (const name of Object.keys(own))
      if (this.declarations.get(name)?.name === name) {
        const raw = own[name];
        delete own[name];
        own[name] = raw;
      }
  }

  override attributeChangedCallback(name: string, _: string | null, text: string | null): void {
    // XHTML writes a switch as paused="paused".
    const declaration = this.declarations.get(name)!;
    this.write(declaration, text === name && typeof declaration.initial === 'boolean' ? '' : text);
  }

  override setAttribute(name: string, value: string): void {
    super.setAttribute(name, value);
    if (this.live) this.checkAttribute(name);
  }

  /** @internal Vue clears a property by setting it to '' or 0 and removing its attribute, which may never have been there. */
  override removeAttribute(name: string): void {
    super.removeAttribute(name);
    const declaration = this.declarations.get(name);
    if (declaration) this.write(declaration, null);
  }

  /** @internal */
  write(declaration: Declaration, raw: unknown): void {
    this.raw[declaration.name] = raw;
    if (this.live) this.read(declaration);
  }

  /** @internal Parses one attribute into the node. A bad value gives a fault and leaves the default. */
  read(declaration: Declaration, byInput?: boolean): void {
    const { name, kind, stale, needs, initial } = declaration;
    const { node, owner } = this;
    const raw = this.raw[name];
    const parsed = raw == null ? {} : parse(kind, raw, owner.readInput ?? noInputs);
    let { value, fault: wrong } = parsed;
    const uses = (value as Numeric | undefined)?.uses ?? 0;
    const perCopy = node.kind === 'mesh' && stale & (PLACE | LOOK);
    if (uses & USES_COPY && !perCopy) wrong = fault('no-copies');
    if (uses & USES_SURFACE && !(perCopy && name === 'color') && needs !== 'surface')
      wrong = fault('no-surface');
    if (wrong) value = initial === undefined ? null : undefined;

    if (parsed.inputs) {
      (this.inputNames ??= new Map()).set(declaration, parsed.inputs);
      (owner.bound ??= new Set()).add(this);
      // The input may be further down the page.
      if (!owner.readInput || document.readyState === 'loading') wrong = undefined;
    } else this.inputNames?.delete(declaration);
    if (parsed.builtIns) this.scene?.noteBuiltIns(parsed.builtIns);
    if (this.faults || wrong) {
      this.report(name + ' result');
      this.report(name, wrong, !byInput);
    }
    const wasRandom = (node.values[name] as Numeric | undefined)?.uses;
    node.set(name, value, stale);
    if ((uses | wasRandom!) & USES_RANDOM)
      node.content?.setRandom(
        node,
        Object.values(node.values).some((each) => (each as Numeric)?.uses! & USES_RANDOM),
      );
    if (needs && (value || value === ''))
      for (const feature of typeof needs === 'string'
        ? [needs]
        : [value].flat().map((word) => needs[word as string]))
        if (feature) this.use(feature);
    this.applied(name, byInput);
    this.refresh();
    if (parsed.inputs) owner.use('inputs');
  }

  /** @internal Called after a value has reached the node. */
  protected applied(_name: string, _byInput?: boolean): void {}

  /** @internal Moves the tag into a scene or, with `live` off, out of use. */
  join(live: boolean, scene?: GlScene, parent?: SceneNode): void {
    for (const topic of this.faults?.keys() ?? []) this.report(topic);
    this.owner.bound?.delete(this);
    this.scene = scene;
    this.live = live;
    this.node.attach(scene?.content, parent);
    this.refresh();
    if (!live) return;
    // A feature may have been asked for before the tag had a scene.
    if (this.owner !== this) this.pending?.forEach((work) => this.wait(work));
    const { feature } = this.constructor as typeof GlElement;
    if (feature) this.use(feature);
    for (const name in this.raw) this.read(this.declarations.get(name)!);
    for (const name of this.getAttributeNames()) this.checkAttribute(name);
  }

  /** @internal Runs the controllers' `hostUpdated` soon, and makes `ready` wait for that. */
  refresh(): void {
    if (!this.controlled) return;
    this.requestUpdate();
    this.wait(this.updateComplete);
  }

  /** @internal Sets or clears the fault under a topic. One that starts with a property's name is shown with its value. */
  report(topic: string, wrong?: Fault | false, always?: boolean): void {
    const old = this.faults?.get(topic);
    if (wrong && this.live) {
      if (!always && old?.code === wrong.code && `${old.details}` === `${wrong.details}`) return;
      (this.faults ??= new Map()).set(topic, wrong);
    } else if (!this.faults?.delete(topic)) return;
    this.log.update(this);
  }

  /** @internal Loads a feature for this tag, once. The scene holds its picture meanwhile, unless told not to. */
  use(name: FeatureName, hold = true): void {
    if (this.features?.has(name)) return;
    (this.features ??= new Set()).add(name);
    const { scene } = this;
    const loading = attachFeature(this, name);
    this.refresh();
    if (!loading) return;
    if (scene && hold) scene.holds++;
    const done = (): void => {
      if (scene && hold) {
        scene.holds--;
        scene.content.layout++;
        scene.invalidate();
      }
      this.node.touch(EVERYTHING);
      this.refresh();
    };
    this.wait(loading.catch((thrown) => this.report('feature', asFault(thrown))).then(done));
  }

  /** @internal Makes `ready` wait for something. */
  wait(work: Promise<unknown>): void {
    const pending = (this.owner.pending ??= new Set());
    const done = (): boolean => pending.delete(settled);
    const settled: Promise<unknown> = work.then(done, done);
    pending.add(settled);
  }

  /** @internal Resolves once the page is parsed, `step` has run, and nothing is pending after it. */
  protected async settle(step: () => void): Promise<void> {
    if (document.readyState === 'loading')
      await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
    do {
      await Promise.all([
        this.isConnected && this.updateComplete,
        ...(this.pending ?? []),
        ...(this.owner.pending ?? []),
      ]);
      step();
      this.log.flush();
    } while (this.pending?.size || this.owner.pending?.size);
  }

  private checkAttribute(name: string): void {
    if (this.declarations.get(name)?.attribute !== name && !FOREIGN.test(name)) this.use('lint', false);
  }
}
