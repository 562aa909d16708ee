import type { GlElement } from '../../../src/elements/element.js';
import type { Problem } from '../../../src/index.js';
import { isRelative, shortened, type Address } from '../shared/addresses.js';
import type { CleanMarkup, Remark } from '../shared/sanitize.js';
import { adviceOnName, inPlaygroundTerms } from './missing-files.js';
import type { Stage } from './stage.js';

export interface Shown {
  stage: Stage;
  clean: CleanMarkup;
  files: File[];
  broken: Address[];
  overdue: Address[];
}

/** A tag that is in no scene keeps its problems to itself. */
function problemsIn({ elements }: Stage): Problem[] {
  const owners = new Set(elements.flatMap((element) => (element as Partial<GlElement>).owner ?? []));
  return [...owners].flatMap(({ problems }) => (problems.flush(), problems.published));
}

/** All that is wrong with the shown markup now. */
export function remarksOn({ stage, clean, files, broken, overdue }: Shown): Remark[] {
  const placeOf = (element: Element): number | undefined => clean.places.get(stage.sourceOf(element)!);
  const onProblem = (problem: Problem): Remark => ({
    level: problem.level,
    code: problem.code,
    message: inPlaygroundTerms(problem, files),
    place: placeOf(problem.element),
    attribute: /^<.*?>:? (?:has no attribute ")?([^\s="]+)[="]/.exec(problem.message)?.[1],
  });
  const onFile = ([{ name, ownerElement }, address]: Address, words: string): Remark => ({
    level: 'warning',
    message: `<${ownerElement!.localName}> ${name}="${shortened(address)}": ${words}`,
    place: placeOf(ownerElement!),
    attribute: name,
  });

  // From disk, the library has two problems for one missing file.
  const problems = new Map(
    problemsIn(stage)
      .map(onProblem)
      .map((each) => [`${each.place} ${each.message}`, each]),
  );
  const remarks = [
    ...problems.values(),
    ...broken.map((entry) =>
      onFile(
        entry,
        isRelative(entry[1]) ? adviceOnName(entry[1], files) : 'This could not be loaded. Check the address.',
      ),
    ),
    ...overdue.map((entry) =>
      onFile(entry, 'This is still loading, and the picture lacks it. If that lasts, check the address.'),
    ),
    ...clean.remarks,
  ];
  // What stands in a misspelt scene is not at fault.
  if (remarks.some(({ code }) => code === 'misspelt-scene'))
    return remarks.filter(({ code }) => code !== 'stranded-tag');
  if (!stage.root.querySelector('gl-scene'))
    remarks.push({ level: 'warning', code: 'no-scene', message: 'There is no <gl-scene> to draw yet.' });
  return remarks;
}
