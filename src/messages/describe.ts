import type { GlElement } from '../elements/element.js';
import { inputNamesAround } from '../elements/input-names.js';
import type { FaultAbout } from '../elements/problem-log.js';
import type { Entry } from '../problems/catalog/entry.js';
import { catalog } from '../problems/catalog/index.js';
import { shorten } from '../problems/catalog/phrases.js';
import { ONLY_RIGHT_SIDE } from '../problems/catalog/value-hints.js';
import { explainCause, NO_VALUE, WRONG_SIZE } from '../problems/catalog/values.js';
import { fault, isFault, type Details, type Fault } from '../problems/fault.js';

const MAX_VALUE_LENGTH = 60;
/** The wording of these codes takes the names of the page's inputs as its last detail. */
const HINTS_AT_INPUTS = /^unknown-(name|keyword|function)$/;

function excerpt(raw: unknown): string {
  try {
    return shorten(String(raw).replace(/[\t\n\r ]+/g, ' '), MAX_VALUE_LENGTH);
  } catch {
    return '[object Object]';
  }
}

/** A fault with the names of the page's inputs, where its wording or that of its cause hints at them. */
function withInputs({ code, details }: Fault, element: Element): Fault {
  if (HINTS_AT_INPUTS.test(code)) return { code, details: [...details, inputNamesAround(element)] };
  return { code, details: details.map((detail) => (isFault(detail) ? withInputs(detail, element) : detail)) };
}

function explain(wrong: Fault, element: Element): string {
  const { code, details } = withInputs(wrong, element);
  return (catalog[code] as Entry).explain(...(details as never[]));
}

/** What a box says of the formula in it, to a reader who cannot see the markup. */
export function forReader(wrong: Fault, box: Element, typed: string): string {
  const isList = wrong.code === 'bad-equation' && wrong.details[0] === 'list';
  if (isList || /^(wrong-count|mixed-sizes)$/.test(wrong.code)) return WRONG_SIZE;
  if (wrong.code === 'not-a-number') return NO_VALUE;
  // The reader has copied the label too, as in "f(x) = 2x".
  if (wrong.code === 'cycle' && /^\s*[\p{L}\d_]+\s*\([^()]*\)\s*=(?!=)/u.test(typed)) return ONLY_RIGHT_SIDE;
  if (wrong.code !== 'bad-input') return explain(wrong, box);
  const [, text, words, cause, head] = withInputs(wrong, box).details as Details<'bad-input'>;
  if (!text.trim()) return 'Type a formula.';
  return cause ? explainCause(cause, head) : words.length ? explain(wrong, box) : WRONG_SIZE;
}

/** Under `data`, a name that is not known was most likely meant as a column. */
export function asColumn(wrong: Fault, { node }: GlElement): Fault {
  let table;
  for (let at: typeof node.parent = node; at && !table; at = at.parent) table = at.table;
  if (wrong.code !== 'unknown-name' || !table) return wrong;
  return fault(
    'unknown-column',
    wrong.details[1] as string,
    table.columns.map(({ name }) => name),
  );
}

/** A fault's whole message: the tag, the attribute with its value, and the explanation. */
export function describe(element: GlElement, topic: string, wrong: FaultAbout): string {
  const { code, about = element } = wrong;
  const tag = `<${excerpt(about.localName)}${about.id ? ` id="${excerpt(about.id)}"` : ''}>`;
  // A missing chunk is no fault of the attribute, and is said once whatever wanted it.
  const declared =
    code === 'missing-chunk' ? undefined : element.markup.declarations.get(topic.split(' ')[0]);
  const raw = declared && element.markup.raw[declared.name];
  const explanation = explain(asColumn(wrong, element), element);
  if (raw != null) return `${tag} ${declared!.attribute}="${excerpt(raw)}": ${explanation}`;
  // Wording that starts in lower case carries the sentence on from the tag.
  return `${tag}${/^[a-z]/.test(explanation) ? '' : ':'} ${explanation}`;
}
