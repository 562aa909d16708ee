import { tagOf } from '../elements/element.js';
import type { AxesNode } from '../scene/axes-node.js';
import { bareColumn } from '../scene/bare-column.js';
import type { SceneNode } from '../scene/node.js';
import { splitOutsideBrackets } from '../values/brackets.js';
import { number } from '../values/kinds.js';
import { clean } from '../values/plain.js';
import { readPiece } from './read-piece.js';

/** For each axis, the texts that its whole numbers stand for, if they do. */
export type Categories = (string[] | undefined)[];

const PLACES = ['position', 'from', 'to'];
const MOVES = ['position', 'rotation', 'scale', 'transform'];

/** The text of each number of a vector. Only a sign with a space before it and none after it starts a new one. */
const partsOf = (text: string): string[] =>
  splitOutsideBrackets(
    clean(text)
      .replace(/\s+/g, ' ')
      .replace(/ ?([*/^%]|[-+](?= )) ?/g, '$1'),
    /[ ,]/,
  ).filter(Boolean);

/** The tags from the axes down to a member, as far as their places are in the axes' own coordinates. */
function placedIn(axes: AxesNode, member: SceneNode): SceneNode[] {
  const chain: SceneNode[] = [];
  for (let node = member; node !== axes; node = node.parent!) chain.unshift(node);
  const moved = chain.findIndex(({ values }) => MOVES.some((name) => Object.hasOwn(values, name)));
  return moved < 0 ? chain : chain.slice(0, moved + 1);
}

/** Each place of a tag, with the texts of the columns that stand alone as its x, y and z. */
function categoriesOf(node: SceneNode): Categories[] {
  const tag = tagOf(node);
  if (!tag || !node.copies || !node.shown) return [];
  return PLACES.map((name) => {
    const raw = tag.markup.raw[name];
    const parts = typeof raw === 'string' ? partsOf(raw) : [];
    return parts.length === 3
      ? parts.map((part) => bareColumn(part, readPiece(tag, number, part), node)?.categories)
      : [];
  });
}

/** An axis along which columns of text are laid out takes their texts, unless two of them disagree. */
export function categoriesIn(axes: AxesNode, members: SceneNode[]): Categories {
  const places = [...new Set(members.flatMap((member) => placedIn(axes, member)))].flatMap(categoriesOf);
  return [0, 1, 2].map((axis) => {
    const lists = places.map((place) => place[axis]).filter((list) => !!list);
    const [longest] = lists.sort((a, b) => b.length - a.length);
    const agrees = (list: string[]) => list === longest || list.every((text, k) => text === longest[k]);
    return lists.every(agrees) ? longest : undefined;
  });
}
