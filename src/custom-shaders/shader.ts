import type { Fault } from '../problems/fault.js';
import type { Batch } from '../scene/batch.js';
import { shared } from '../scene/identity.js';
import { assemble } from './assemble.js';
import type { ShaderTag } from './tag.js';
import { codeKeyOf, wire, type Authored, type Wiring } from './wiring.js';

export interface Translation {
  wiring: Wiring;
  source: ReturnType<typeof assemble>;
}

/** What equal tags share, so that their meshes are drawn together. */
export class Shader {
  readonly tags = new Set<ShaderTag>();
  private lead?: ShaderTag;
  private readonly translations: Translation[] = [];
  private readonly samplerFaults = new Map<Batch, Fault[]>();

  constructor(readonly authored: Authored) {}

  /** Shaders that differ only in their uniforms' values share one. */
  translation(textured: boolean): Translation {
    const { authored } = this;
    return (this.translations[+textured] ??= shared(`translation ${textured} ${codeKeyOf(authored)}`, () => {
      const wiring = wire(authored, textured);
      return { wiring, source: assemble(wiring) };
    }));
  }

  /** The tag that gives the values and takes the faults. It must be shown, or its formulas would not keep the clock going. */
  leadingTag(): ShaderTag | undefined {
    const { lead, tags } = this;
    if (lead && tags.has(lead)) {
      if (lead.isShown) return lead;
      lead.uniforms.clear();
      lead.report([]);
    }
    return (this.lead = [...tags].find(({ isShown }) => isShown));
  }

  /** Notes what is wrong with one batch's textures, and returns that of all batches, each of which has its own. */
  gatherSamplerFaults(batch: Batch, faults: Fault[]): Fault[] {
    const { samplerFaults } = this;
    if (!faults.length && !samplerFaults.size) return faults;
    samplerFaults.set(batch, faults);
    for (const [each, held] of samplerFaults)
      if (!held.length || !each.ranges.size) samplerFaults.delete(each);
    const all = [...samplerFaults.values()].flat();
    return [...new Map(all.map((wrong) => [`${wrong.code} ${wrong.details}`, wrong])).values()];
  }
}
