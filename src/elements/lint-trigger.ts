import type { GlElement } from './element.js';
import { INPUTS } from './find-input.js';
import { hasOddCombination } from './odd-combinations.js';
import { subjects } from './subjects.js';
import type { Viewport } from './viewport.js';

/**
 * Loads the full check of a scene's markup once it has an unknown tag, loose text, an input with a built-in name, or
 * attributes that do not go together.
 */
export class LintTrigger {
  /** The built-in names that the scene's values use, each of which hides an input of that name. */
  readonly builtIns = new Set<string>();
  /** The tags that have gained or lost an attribute, or changed a keyword, since the last check. */
  readonly recombined = new Set<GlElement>();
  private readonly additions = new MutationObserver(() => this.checkSoon());
  private isDue = false;
  private lastNoted?: string[];

  constructor(private readonly viewport: Viewport) {
    if (document.readyState === 'loading')
      document.addEventListener('readystatechange', () => viewport.driver && this.checkIfDue(), {
        once: true,
      });
  }

  noteBuiltIns(names: string[]): void {
    // Equal texts share one list.
    if (names === this.lastNoted) return;
    const { size } = this.builtIns;
    for (const name of (this.lastNoted = names)) this.builtIns.add(name);
    if (this.builtIns.size > size) this.checkSoon();
  }

  checkSoon(): void {
    // One record is news enough, and each costs about as much as the tag that it tells of.
    this.additions.disconnect();
    this.isDue = true;
    if (this.viewport.visible) this.viewport.invalidate();
  }

  checkIfDue(): void {
    const { element } = this.viewport;
    for (const tag of this.recombined)
      if (subjects.lint) subjects.lint.checkEffects(tag);
      else if (hasOddCombination(tag.node)) element.need('lint', false);
    this.recombined.clear();
    if (!this.additions.takeRecords().length && !this.isDue) return;
    if ((this.isDue = document.readyState === 'loading')) return;
    this.additions.observe(element, { childList: true, subtree: true });
    const names = [...this.builtIns].map((name) => `[name="${name}"],[id="${name}"]`);
    if (
      element.querySelector(':not(gl-mesh,gl-light,gl-texture,gl-group,gl-axes,br,p,div)') ||
      element.textContent!.trim() ||
      (element.getRootNode() as Document).querySelector(`:is(${INPUTS}):is(${names})`)
    )
      element.need('lint', false);
  }
}
