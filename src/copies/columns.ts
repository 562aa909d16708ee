import { fault, type Fault } from '../problems/fault.js';
import type { SceneNode } from '../scene/node.js';
import type { Column } from '../scene/table.js';
import type { Formula } from '../values/value.js';
import type { CopyTable } from './table.js';

/** The names in a node's formulas that are columns, each with the values that use it. */
export function columnsUsed(node: SceneNode, copies: CopyTable): Map<Column, string[]> {
  const used = new Map<Column, string[]>();
  for (const [property, value] of Object.entries(node.values))
    for (const name of (value as Partial<Formula> | null)?.names ?? []) {
      const column = copies.columnOf(name);
      if (column) used.set(column, [...(used.get(column) ?? []), property]);
    }
  return used;
}

/** Dates and times would be drawn in the order in which they first appear, as if they were categories. */
function whyUnfit(column: Column, properties: string[], copies: CopyTable): Fault | undefined {
  const [first] = column.categories ?? [];
  if (!first || !/^\d/.test(first) || properties.every((property) => property === 'color'))
    return column.fault;
  return fault(
    'table-text',
    column.title,
    copies.tableOf(column.name)!.lines[column.values.indexOf(0)],
    first,
  );
}

/** The copies that have every value that a node's formulas use. It throws for a column that cannot be used. */
export function completeRows(node: SceneNode, all: CopyTable): CopyTable {
  let kept: Int32Array | undefined;
  let gap: [title: string, line: number] | undefined;
  for (const [column, properties] of node.copyNames ? columnsUsed(node, all) : []) {
    const wrong = whyUnfit(column, properties, all);
    if (wrong) throw wrong;
    const { name, title, values } = column;
    if (!values.includes(NaN)) continue;
    const rowOf = all.rowsOf(name);
    kept = (kept ?? all.own.map((_, instance) => instance)).filter((instance) => {
      const lacks = Number.isNaN(values[rowOf(instance)]);
      if (lacks) gap ??= [title, all.tableOf(name)!.lines[rowOf(instance)]];
      return !lacks;
    });
  }
  node.scene!.report(node, 'gaps', gap && fault('table-gaps', all.count - kept!.length, all.count, ...gap));
  return kept ? all.only(kept) : all;
}
