import { reportAll } from '../elements/problem-log.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import type { Model } from '../formats/shared/model.js';
import { fault } from '../problems/fault.js';
import { PRIMITIVES } from '../scene/dirty.js';
import { chooseIndex, type Chosen } from './choices.js';
import { MAX_FAULTS, PATIENCE_MS, type LoadedModel } from './load.js';

/** Follows a mesh's `variant`. The last variant stays on show until the images of the next have come. */
export class VariantSwitch {
  private shown?: number;
  private awaited?: Promise<void>;

  constructor(private readonly tag: GlMesh) {}

  /** Resolves when a model that has just come can be drawn in the variant that is asked for. */
  async prepare({ model, variantImages }: LoadedModel): Promise<void> {
    for (let load; (load = variantImages.pending(this.asked(model).found));) await load;
  }

  /** The variant to draw now. */
  choose({ model, variantImages }: LoadedModel): number | undefined {
    const { tag } = this;
    const { found, unknown } = this.asked(model);
    tag.report(
      'variant name',
      unknown !== undefined && fault('unknown-variant', unknown, [...(model.variants ?? [])]),
    );
    const load = variantImages.pending(found);
    if (!load) {
      if (found !== this.shown) variantImages.forgetFailures(this.shown);
      this.shown = found;
      reportAll(tag, 'variant', variantImages.faults.get(found)?.slice(0, MAX_FAULTS) ?? []);
    } else if (load !== this.awaited) {
      tag.owner.wait(load.then(() => tag.node.markDirty(PRIMITIVES)));
      tag.owner.progress.track(load, undefined, PATIENCE_MS);
    }
    this.awaited = load;
    return this.shown;
  }

  private asked({ variants = [] }: Model): Chosen<number> {
    const { variant } = this.tag.node.values;
    // A bare attribute leaves the file's usual materials, as an empty input does.
    return variant?.text ? chooseIndex(variant, variants) : {};
  }

  /** For another model, or none. */
  reset(): void {
    this.shown = this.awaited = undefined;
    this.tag.report('variant name');
    reportAll(this.tag, 'variant', []);
  }
}
