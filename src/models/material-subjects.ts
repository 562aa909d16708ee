import type { SubjectName } from '../elements/slots.js';
import type { Model } from '../formats/shared/model.js';

/** The subjects that draw a model's materials. */
export function subjectsFor({ nodes }: Model): SubjectName[] {
  const subjects = new Set<SubjectName>();
  for (const { primitives } of nodes)
    for (const { material } of primitives) if (material?.shading === 'pbr') subjects.add('pbr');
  return [...subjects];
}
