import { elementOf, type GlElement } from '../../elements/element.js';
import type { GlScene } from '../../elements/scene.js';
import { fault } from '../../problems/fault.js';
import { parse } from '../../values/parse.js';
import { findInput } from '../inputs.js';
import { replaceFaults } from './report.js';

/** A radio button often has a keyword as its id, for its label's sake. */
const isMeantAsValue = (input: Element | undefined, name: string): boolean =>
  !!input && ((input as HTMLInputElement).type !== 'radio' || (input as HTMLInputElement).name === name);

interface Use {
  subject: GlElement;
  property: string;
  raw: string;
  name: string;
}

/** The values that use one of these built-in names, keywords or colours. */
function usesOf(scene: GlScene, names: string[]): Use[] {
  const uses: Use[] = [];
  for (const node of names.length ? new Set([scene.node, ...scene.content.nodes]) : []) {
    const subject = elementOf(node)!;
    for (const [property, raw] of Object.entries(subject?.raw ?? {})) {
      if (typeof raw !== 'string') continue;
      const { kind } = subject.declarations.get(property)!;
      const { builtIns = [], inputs = [] } = parse(kind, raw, scene.readInput ?? (() => undefined));
      // Whoever writes both `t` and `$t` knows the difference.
      for (const name of builtIns)
        if (names.includes(name) && !inputs.includes(name)) uses.push({ subject, property, raw, name });
    }
  }
  return uses;
}

/** Reports the values in which a built-in word wins over an input of that name. Returns the check. */
export function watchHiddenInputs(scene: GlScene): () => void {
  const isHidden = (name: string): boolean => !!name && isMeantAsValue(findInput(scene, name)[0], name);
  let builtInCount = 0;
  let hidden: string[] = [];
  let uses: Use[] = [];
  const check = (): void => {
    builtInCount = scene.builtIns.size;
    hidden = [...scene.builtIns].filter(isHidden);
    uses = usesOf(scene, hidden);
    const faults = uses.map(({ subject, property, name }) => ({
      ...fault('hidden-input', subject.declarations.get(property)!.attribute, name),
      subject,
    }));
    replaceFaults(scene, 'inputs', faults);
  };
  // The scene is told neither of a mended value nor of a renamed input. This runs every frame, so it parses nothing.
  const isMended = (): boolean =>
    uses.length > 0 &&
    (uses.some((use) => use.subject.raw[use.property] !== use.raw) || !hidden.every(isHidden));
  scene.watchers.add(() => (scene.builtIns.size > builtInCount || isMended()) && check());
  return check;
}
