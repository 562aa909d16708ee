import type { ReactiveController } from '@lit/reactive-element';
import type { Fault } from '../problems/fault.js';
import { HEAD_END } from '../values/value.js';
import type { GlElement } from './element.js';
import { findInput, INPUTS, VALUE_EVENT, type Input } from './find-input.js';
import { pageColor, watchTheme } from './page-colors.js';
import { sliderRange, type SliderNode } from './slider-range.js';

const CSS_PREFIX = 'css:';

function textOf(inputs: Input[], name: string): string | undefined {
  const [input] = inputs;
  if (!input) return;
  // A handle must not be upgraded before the groups around it.
  if (input.localName === 'gl-handle')
    return (input as { point?: number[] }).point?.join(' ') ?? input.getAttribute('value') ?? '0 0 0';
  // In markup that is inserted whole, a scene connects before the tags after it are upgraded.
  customElements.upgrade(input);
  const { type, checked, value, localName } = input as HTMLInputElement;
  const { node } = input as Partial<GlElement>;
  if (localName === 'gl-slider') return node && `${sliderRange(node as SliderNode).value}`;
  if (localName === 'gl-steps') return node && `${value}`;
  const head = input.getAttribute('name') ?? '';
  const isFunction = head.replace(' ', '').startsWith(`${name}(`);
  if (isFunction || localName === 'gl-let') return (isFunction ? head : name) + HEAD_END + (value ?? '');
  if (type === 'checkbox' || (type === 'radio' && (input as HTMLInputElement).name !== name))
    return checked ? '1' : '0';
  return type === 'radio'
    ? ((inputs as HTMLInputElement[]).find((radio) => radio.checked) ?? (input as HTMLInputElement)).value
    : value;
}

/** The inputs that one scene's values name. */
export class InputBindings implements ReactiveController {
  /** The tags whose values name inputs. */
  readonly users = new Set<GlElement>();
  /** By the names that were asked for. */
  readonly known = new Map<string, { inputs: Input[]; text?: string }>();
  private readonly page = new MutationObserver((records) => this.noteChanges(records));
  private listening?: AbortController;
  private watchesTheme = false;

  constructor(private readonly host: GlElement) {
    host.addController(this);
  }

  /** The present text of the input with this name, if there is one. */
  read(name: string): string | undefined {
    if (!this.known.has(name)) this.known.set(name, this.find(name));
    return this.known.get(name)!.text;
  }

  /** Follows the changes to the page that its observer has not told of yet. */
  takeChanges(): void {
    this.noteChanges(this.page.takeRecords());
  }

  hostConnected(): void {
    const { signal } = (this.listening = new AbortController());
    const options = { signal, capture: true };
    for (let at: Node | undefined = this.host; at; at = (at as ShadowRoot).host) {
      at = at.getRootNode();
      this.page.observe(at, {
        subtree: true,
        childList: true,
        attributeFilter: ['id', 'name', 'value', 'checked', 'selected', 'min', 'max'],
      });
      for (const type of ['input', 'change']) at.addEventListener(type, () => this.update(), options);
      at.addEventListener(VALUE_EVENT, (event) => this.update((event as CustomEvent).detail), options);
      // A form's controls get their values back only after the event.
      at.addEventListener('reset', () => setTimeout(() => this.update()), options);
    }
    document.addEventListener('readystatechange', () => this.rebind(true), options);
    // Going back to a page restores its inputs with no event.
    addEventListener('pageshow', () => this.update(), options);
  }

  hostDisconnected(): void {
    this.listening?.abort();
    this.page.disconnect();
    this.known.clear();
  }

  private find(name: string): { inputs: Input[]; text?: string } {
    if (name.startsWith(CSS_PREFIX)) {
      if (!this.watchesTheme) watchTheme(this.host, () => this.rebind());
      this.watchesTheme = true;
      return { inputs: [], text: pageColor(this.host, name.slice(CSS_PREFIX.length)) };
    }
    const inputs = findInput(this.host, name);
    // An option's text may be its value.
    if (inputs[0]?.localName === 'select')
      this.page.observe(inputs[0], { subtree: true, characterData: true });
    return { inputs, text: textOf(inputs, name) };
  }

  /** Most changes to a page have nothing to do with inputs, and must stay cheap. */
  private noteChanges(records: MutationRecord[]): void {
    const concerns = (node: Node): boolean =>
      node instanceof Element && (node.matches(`${INPUTS}, option`) || !!node.querySelector(INPUTS));
    if (
      records.some(
        ({ type, target, addedNodes, removedNodes }) =>
          target.parentElement?.closest('select') ||
          (type === 'attributes' ? [target] : [...addedNodes, ...removedNodes]).some(concerns),
      )
    )
      this.rebind();
  }

  private rebind(all?: boolean): void {
    this.apply((name) => this.find(name), all);
  }

  private update(faults?: Fault[]): void {
    this.apply(
      (name, { inputs, text }) => ({ inputs, text: inputs.length ? textOf(inputs, name) : text }),
      false,
      faults,
    );
  }

  /** Reads again the attributes that name an input whose text has changed, and adds their faults to a list. */
  private apply(
    next: (name: string, old: { inputs: Input[]; text?: string }) => { inputs: Input[]; text?: string },
    all?: boolean,
    faults?: Fault[],
  ): void {
    const changed = new Set<string>();
    let found = all;
    for (const [name, old] of this.known) {
      const now = next(name, old);
      this.known.set(name, now);
      if (now.text !== old.text) changed.add(name);
      found ||= old.text === undefined && now.text !== undefined;
    }
    if (!all && !changed.size) return;
    for (const { markup } of [...this.users])
      for (const [declaration, names] of [...markup.inputNames!])
        if (all || names.some((name) => changed.has(name))) {
          const wrong = markup.read(declaration, 'input');
          if (wrong) faults?.push(wrong);
        }
    // An input that appears is part of the markup, not a reader's change, so the camera frames again.
    if (found && this.host.driver) this.host.driver.scene.layout++;
  }
}
