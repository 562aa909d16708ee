import type { GlStep } from '../elements/tags/steps.js';
import type { GlViewer } from '../elements/viewer.js';

const OF_STEPS = ['eye', 'target', 'fov'] as const;
const NAMES = ['viewMatrix', 'direction', ...OF_STEPS] as const;

/** Properties of a scene or view, as an author would set them. */
export type Placement = Partial<Record<(typeof NAMES)[number], unknown>>;

/** The camera at one step: of each attribute, the last so far that could be read. */
export function placementAt(steps: GlStep[], index: number): Placement {
  const placement: Placement = {};
  for (const { node, markup } of steps.slice(0, index + 1))
    for (const name of OF_STEPS) if (node.values[name]) placement[name] = markup.raw[name];
  // These would overrule the step.
  if (placement.eye || placement.target) placement.viewMatrix = null;
  if (placement.target) placement.direction = null;
  return placement;
}

/** Lends a viewer the properties of a step, and gives back its own where a step has none. */
export class StepCamera {
  private readonly own: Placement = {};
  private readonly lent: Placement = {};

  constructor(readonly viewer: GlViewer) {}

  show(placement: Placement): void {
    const { viewer, own, lent } = this;
    for (const name of NAMES) {
      const present = viewer.markup.raw[name];
      // What a script has set since is the viewer's own.
      if (present !== lent[name]) own[name] = present;
      lent[name] = name in placement ? placement[name] : own[name];
      if ((lent[name] ?? null) !== (present ?? null)) Reflect.set(viewer, name, lent[name]);
      else lent[name] = present;
    }
  }
}
