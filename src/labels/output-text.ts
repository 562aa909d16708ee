import type { GlOutput } from '../elements/tags/formulas.js';
import { clamp } from '../math/vectors.js';
import { bareColumn } from '../scene/bare-column.js';
import type { SceneNode } from '../scene/node.js';
import { scopeFor } from '../scene/read.js';
import { evaluate } from '../values/evaluate.js';
import type { Numeric } from '../values/value.js';
import { formatNumber } from '../widgets/format-number.js';

const MAX_DECIMALS = 15;
const SIGNIFICANT = 3;
/** What is left of 0 after rounding, as by sin(pi). */
const DUST = 1e-14;

function written(value: number, digits?: number): string {
  if (digits !== undefined) return formatNumber(value, clamp(Math.round(digits), 0, MAX_DECIMALS));
  const size = Math.abs(value);
  if (!(size < 10 ** SIGNIFICANT) || size < DUST) return formatNumber(value, 0);
  return `${+value.toPrecision(SIGNIFICANT)}`.replaceAll('-', '−');
}

/** What an output says: by itself, or in one instance of its label. */
export function outputText({ node, markup }: GlOutput, label: SceneNode = node, instance = 0): string {
  const column = bareColumn(`${markup.raw.value}`, node.values.value, label);
  if (column?.categories) return column.categories[label.copies!.valueAt(column.name, instance)] ?? '';
  const read = (value?: Numeric | null): number[] => {
    const numbers = new Float64Array(value?.length ?? 0);
    // Not through the node, to which a result that is not finite is a problem.
    if (value) evaluate(value, scopeFor(label, instance), numbers);
    return [...numbers];
  };
  const [digits] = read(node.values.digits);
  const parts = read(node.values.value).map((part) => written(part, digits));
  return parts.length > 1 ? `(${parts.join(', ')})` : parts.join();
}
