import { GlElement } from '../elements/element.js';
import { announceValue, type Input } from '../elements/find-input.js';
import { subjects } from '../elements/subjects.js';
import { fault, type Fault } from '../problems/fault.js';
import { number, toggle, vector } from '../values/kinds.js';
import { parse, type Kind } from '../values/parse.js';
import { scanNumbers } from '../values/plain.js';
import { fireFormEvent } from '../widgets/dom.js';

/** A value for an input. Null is that of a tag of ours that has none. */
export type Setting = string | null;

const firstValues = new WeakMap<Input, Setting>();

/** The `value` that the page gave an input: its attribute, or for one of our tags what a script first set. */
function firstValueOf(input: Input): Setting {
  const written = input.getAttribute('value');
  if (!firstValues.has(input)) {
    const first = written ?? (input instanceof GlElement ? input.markup.raw.value : null);
    firstValues.set(input, first == null ? null : `${first}`);
  }
  // The attribute of a hidden input follows its value, as does that of one which React controls.
  if (written !== null && written !== Reflect.get(input, 'value')) firstValues.set(input, written);
  return firstValues.get(input)!;
}

/** A step reads no other input, so that it means the same by any route. */
const constant = <T>(kind: Kind<T>, text: string): T | undefined =>
  parse(kind, text, () => undefined, subjects.algebra).value;

/** One input, or one group of radio buttons, as a step turns it. */
export class Dial {
  readonly input: HTMLInputElement;
  /** An input's type, or else its tag. */
  private readonly kind: string;

  constructor(
    readonly name: string,
    private readonly inputs: Input[],
  ) {
    const input = (this.input = inputs[0] as HTMLInputElement);
    this.kind = input.localName === 'input' ? input.type : input.localName;
  }

  /** The value that the markup gives it. */
  get initial(): Setting {
    const { input, kind, choices } = this;
    if (kind === 'checkbox') return `${input.defaultChecked}`;
    if (!choices) return firstValueOf(input);
    const chosen = choices.find((choice) => choice.matches('[selected], [checked]'));
    return (chosen ?? (kind === 'select' ? choices[0] : undefined))?.value ?? null;
  }

  get value(): string {
    const { input, kind } = this;
    if (kind === 'checkbox') return `${input.checked}`;
    return `${(kind === 'radio' ? this.choices!.find((radio) => radio.matches(':checked')) : input)?.value ?? ''}`;
  }

  /** Its value, where that has a way from here to there. */
  get numbers(): number[] | undefined {
    return this.choices ? undefined : scanNumbers(this.value);
  }

  private get choices(): (HTMLOptionElement | HTMLInputElement)[] | undefined {
    if (this.kind === 'select') return [...(this.inputs[0] as HTMLSelectElement).options];
    if (this.kind === 'radio') return this.inputs as HTMLInputElement[];
  }

  /** What a step's text means for it. */
  read(text: string): string | Fault {
    const { kind, name } = this;
    const values = this.choices?.map(({ value }) => value);
    if (values) return values.includes(text) ? text : fault('step-choice', name, text, values);
    if (kind === 'checkbox')
      return constant(toggle, text)?.toString() ?? fault('step-value', name, 'on or off');
    const isPoint = kind === 'gl-handle';
    if (!isPoint && !/^(range|number|gl-slider)$/.test(kind)) return text;
    const numbers = constant(isPoint ? vector(2, 3) : number, text);
    return Array.isArray(numbers)
      ? numbers.join(' ')
      : fault('step-value', name, isPoint ? 'a point' : 'a number');
  }

  /** Formulas hear of it, and the page does not. */
  write(value: Setting): void {
    const { input, kind } = this;
    if (kind.startsWith('gl-')) return void Reflect.set(input, 'value', value);
    // React watches the element's own setters, and would take the events that follow for no change.
    const set = (element: Element, name: string, to: unknown): boolean =>
      Reflect.set(Object.getPrototypeOf(element), name, to, element);
    if (kind === 'radio') for (const radio of this.choices!) set(radio, 'checked', radio.value === value);
    else if (kind === 'checkbox') set(input, 'checked', value === 'true');
    else set(input, 'value', value ?? '');
    announceValue(input);
  }

  /** Tells the page, as if the reader had moved it. */
  fire(type: 'input' | 'change'): void {
    fireFormEvent(this.inputs.find((input) => input.matches(':checked')) ?? this.input, type);
  }
}
