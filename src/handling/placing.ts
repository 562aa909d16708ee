import type { GlElement } from '../elements/element.js';
import { findInput } from '../elements/find-input.js';
import type { Cause } from '../elements/markup.js';
import { HEAD_END } from '../values/value.js';

export const PLACES_CAMERA = ['eye', 'target', 'direction', 'viewMatrix'] as const;

/** The inputs that choose among views, whatever their values are. */
const CHOOSERS = 'select, gl-steps, [type=radio], [type=checkbox]';

/** Tells a new view, which must land where it says, from one that a formula moves along under the reader's orbit. */
export class Placing {
  /** The text that each input of a camera had when it was last read. */
  private readonly texts = new Map<string, string | undefined>();

  /** Notes the inputs as they are. */
  note(tag: GlElement): void {
    for (const name of PLACES_CAMERA) this.changedInputs(tag, name);
  }

  isNewView(tag: GlElement, name: string, cause: Cause): boolean {
    if (!PLACES_CAMERA.some((each) => each === name)) return false;
    const changed = this.changedInputs(tag, name);
    return cause === 'author' || (cause === 'input' && changed.some((input) => this.chooses(tag, input)));
  }

  private changedInputs({ markup, owner }: GlElement, name: string): string[] {
    const { texts } = this;
    return (markup.inputNames?.get(markup.declarations.get(name)!) ?? []).filter((input) => {
      const [before, now] = [texts.get(input), owner.readInput(input)];
      texts.set(input, now);
      return before !== undefined && before !== now;
    });
  }

  /** A number is slid and a handle is dragged. Other text, such as a whole point, is a choice. */
  private chooses(tag: GlElement, name: string): boolean {
    const [input] = findInput(tag, name);
    if (!input || input.localName === 'gl-handle') return false;
    return input.matches(CHOOSERS) || isNaN(+this.texts.get(name)?.split(HEAD_END).at(-1)!);
  }
}
