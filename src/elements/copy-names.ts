import { isFamily } from '../scene/copies.js';
import { COPIES } from '../scene/dirty.js';
import { MeshNode } from '../scene/nodes.js';
import { isSet } from '../scene/read.js';
import type { CopiedValues } from '../scene/values.js';
import type { GlElement } from './element.js';

/** Stands for the names of a table that has not come. */
export const AWAITED_COLUMNS = '?';

/** The names that a tag's own copies give to its formulas and to those inside it. */
function ownNames({ node, markup }: GlElement): string[] {
  const { index } = node.values as Partial<CopiedValues>;
  const { count, data } = markup.raw;
  const columns = data ? (node.table?.columns.map(({ name }) => name) ?? [AWAITED_COLUMNS]) : [];
  // A mesh has `i` and `n` in any case. Those of a group may differ between the copies of what it holds.
  return [
    ...(index ?? []),
    ...columns,
    ...((count == null && !data) || node instanceof MeshNode ? [] : ['n']),
  ];
}

/** The names that a tag gets from those around it. They alone serve its `count`. */
export const outerNames = (tag: GlElement): string[] | undefined => tag.copiedWith?.copyNames;

/** Brings a node's `copyNames` up to date. Returns whether they are others. */
export function nameCopies(tag: GlElement): boolean {
  const { node } = tag;
  const before = node.copyNames;
  const own = ownNames(tag);
  const outer = outerNames(tag);
  node.copyNames = own.length ? [...new Set([...(outer ?? []), ...own])] : outer;
  return `${before}` !== `${node.copyNames}`;
}

/** Loads the subject for all copies but those of a mesh's plain `count`. */
export function noteNeedOfCopies(tag: GlElement): void {
  const node = tag.node as MeshNode;
  const before = node.needsCopies;
  node.needsCopies =
    ownNames(tag).length > 0 ||
    isFamily(node) ||
    isSet(node, 'data') ||
    isSet(node, 'visible') ||
    node.values.count?.length > 1;
  if (node.needsCopies !== before) node.markDirty(COPIES);
  tag.needFor('copies', node.needsCopies ? ['copies'] : []);
}

/** Reads the formulas of the tags that get their names from this one again. */
export function passNamesOn(tag: GlElement): void {
  tag.refresh();
  const outputs = tag.localName === 'gl-label' ? tag.querySelectorAll<GlElement>('gl-output') : [];
  for (const { markup } of [
    ...[...(tag.node.children ?? [])].map((child) => child.tag as GlElement),
    ...outputs,
  ])
    if (markup?.live) markup.readAll();
}
