import { liesOver, orderOf, split } from './depth-order.js';
import type { Effort } from './effort.js';
import type { Face } from './faces.js';
import { Grid } from './grid.js';
import { areaOf, intersection, middleOf, type Extent } from './polygons.js';

/** Two faces that share less than this many square pixels may be painted in the wrong order to break a cycle. */
const NEGLIGIBLE = 0.02;

/** A face, with those that it lies on and those that lie on it. */
export interface Card {
  face: Face;
  extent: Extent;
  under: Card[];
  over: Card[];
  /** Set once it is painted, or its pieces have taken its place. */
  isDone: boolean;
}

const cardOf = (face: Face): Card => ({ face, extent: face.extent, under: [], over: [], isDone: false });

export const undone = (cards: Card[]): Card[] => cards.filter(({ isDone }) => !isDone);

function lay(upper: Card, lower: Card): void {
  upper.under.push(lower);
  lower.over.push(upper);
}

/** Puts the pieces of a card in its place. */
export function replace(card: Card, faces: Face[], effort: Effort): Card[] {
  const [under, over] = [card.under, card.over].map(undone);
  effort.spend(faces.length * (10 + under.length + over.length));
  card.isDone = true;
  return faces.map((face) => {
    const piece = cardOf(face);
    const meets = (other: Card): boolean => orderOf(face, other.face) !== 'apart';
    for (const lower of under.filter(meets)) lay(piece, lower);
    for (const upper of over.filter(meets)) lay(upper, piece);
    return piece;
  });
}

/** Each card lies on the next, and the last on the first. Returns the new cards. */
function breakCycle(cycle: Card[], effort: Effort): Card[] {
  const shared = cycle.map((card, k) =>
    intersection(card.face.points, cycle[(k + 1) % cycle.length].face.points),
  );
  const areas = shared.map(areaOf);
  const weakest = areas.indexOf(Math.min(...areas));
  // A card is cut between what it lies on and what lies on it, where those are furthest apart.
  const middles = shared.map(middleOf);
  const gaps = middles.map(([x, y], k) => [x - middles.at(k - 1)![0], y - middles.at(k - 1)![1]]);
  const lengths = gaps.map((gap) => Math.hypot(...gap));
  const widest = lengths.indexOf(Math.max(...lengths));
  const [[dx, dy], [x, y], card] = [gaps[widest], middles[widest], cycle[widest]];
  const halves = split(card.face, [dx, dy, -dx * (x - dx / 2) - dy * (y - dy / 2)]);
  if (areas[weakest] > NEGLIGIBLE && lengths[widest] > NEGLIGIBLE && halves.length > 1)
    return replace(card, halves, effort);
  const [upper, lower] = [cycle[weakest], cycle[(weakest + 1) % cycle.length]];
  upper.under.splice(upper.under.indexOf(lower), 1);
  lower.over.splice(lower.over.indexOf(upper), 1);
  return [];
}

/** Follows what lies under a card. Cards that lead to no cycle are added to `clear`. */
function cycleUnder(start: Card, clear: Set<Card>, effort: Effort): Card[] | undefined {
  const path = [start];
  const onPath = new Set(path);
  /** For each card of the path, how many of those under it have been followed. */
  const followed = [0];
  while (path.length) {
    const card = path[path.length - 1];
    const next: Card | undefined = card.under[followed[path.length - 1]++];
    effort.spend(0.25);
    if (!next) {
      clear.add(path.pop()!);
      followed.pop();
    } else if (!next.isDone && !clear.has(next)) {
      if (onPath.has(next)) return path.slice(path.indexOf(next));
      onPath.add(next);
      path.push(next);
      followed.push(0);
    }
  }
}

/** Cards for faces of which none crosses another. They are cut until none lies, by way of others, on itself. */
export function cardsOf(faces: Face[], effort: Effort): Card[] {
  const cards = faces.map(cardOf);
  const grid = new Grid(cards, effort);
  for (const card of cards)
    for (const other of grid.near(card.extent)) {
      const order =
        card.face.source.index < other.face.source.index ? orderOf(card.face, other.face) : 'apart';
      if (order === 'apart') continue;
      if (liesOver(card.face, other.face, order)) lay(card, other);
      else lay(other, card);
    }
  const clear = new Set<Card>();
  // The loop goes on to the pieces that it adds.
  for (const card of cards)
    for (let cycle; !card.isDone && !clear.has(card) && (cycle = cycleUnder(card, clear, effort));)
      cards.push(...breakCycle(cycle, effort));
  return undone(cards);
}
