import { tagOf, type GlElement } from '../elements/element.js';
import { findInput } from '../elements/find-input.js';
import { reportAll } from '../elements/problem-log.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import { subjects } from '../elements/subjects.js';
import type { GlScene } from '../elements/tags/scene.js';
import { fault } from '../problems/fault.js';
import { parse } from '../values/parse.js';

/** A radio button often has a keyword as its id, for its label's sake, and a function may be called v(t). */
const isMeantAsValue = (input: Element | undefined, name: string): boolean =>
  !!input &&
  !input.getAttribute('name')?.includes('(') &&
  ((input as HTMLInputElement).type !== 'radio' || (input as HTMLInputElement).name === name);

interface Use {
  about: GlElement;
  property: string;
  raw: string;
  name: string;
}

/** The values that use one of these built-in names, keywords or colours. */
function findUses({ scene, owner }: SceneDriver, names: string[]): Use[] {
  const uses: Use[] = [];
  for (const node of names.length ? scene.nodes : []) {
    const about = tagOf(node)!;
    for (const [property, raw] of Object.entries(about.markup.raw)) {
      if (typeof raw !== 'string') continue;
      const { kind } = about.markup.declarations.get(property)!;
      const { builtIns = [], inputs = [] } = parse(kind, raw, owner.readInput, subjects.algebra);
      // Whoever writes both `t` and `$t` knows the difference.
      for (const name of builtIns)
        if (names.includes(name) && !inputs.includes(name)) uses.push({ about, property, raw, name });
    }
  }
  return uses;
}

/** Reports the values in which a built-in word wins over an input of that name. Returns the check. */
export function watchHiddenInputs(scene: GlScene): () => void {
  const isHidden = (name: string): boolean => !!name && isMeantAsValue(findInput(scene, name)[0], name);
  const driver = scene.driver!;
  const { builtIns } = driver.lintTrigger;
  let builtInCount = 0;
  let hidden: string[] = [];
  let uses: Use[] = [];
  const check = (): void => {
    builtInCount = builtIns.size;
    hidden = [...builtIns].filter(isHidden);
    uses = findUses(driver, hidden);
    const faults = uses.map(({ about, property, name }) => ({
      ...fault('hidden-input', about.markup.declarations.get(property)!.attribute, name),
      about,
    }));
    reportAll(scene, 'lint inputs', faults);
  };
  // The scene is told neither of a mended value nor of a renamed input. This runs every frame, so it parses nothing.
  const isMended = (): boolean =>
    uses.length > 0 &&
    (uses.some((use) => use.about.markup.raw[use.property] !== use.raw) || !hidden.every(isHidden));
  driver.watchers.add(() => (builtIns.size > builtInCount || isMended()) && check());
  return check;
}
