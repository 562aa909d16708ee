import { groupBy } from '../../scene/group-by.js';
import { cardsOf, replace, undone, type Card } from './cards.js';
import type { Effort } from './effort.js';
import { isOpaque, type Face } from './faces.js';
import { trimmed } from './trim.js';

/** Faces of one opacity, of which none lies over another. So they can be merged, and painted in any order. */
export interface Sheet {
  alpha: number;
  faces: Face[];
}

/** One side of one copy. It goes into one sheet where it can, since each border between sheets costs. */
interface Side {
  ready: Card[];
  /** Those that were blocked once. */
  blocked: Card[];
  /** How many are blocked now. */
  waits: number;
  /** How many it has had. */
  size: number;
}

/** A side with no more faces than this is likely flat, and worth keeping whole. */
const FEW_FACES = 12;

/** The last of some cards that passes a test. Those after it are dropped, as they never will again. */
function lastOf(cards: Card[], test: (card: Card) => boolean): Card {
  while (!test(cards.at(-1)!)) cards.pop();
  return cards.at(-1)!;
}

/** Paints cards from back to front. */
class Painter {
  readonly sheets: Sheet[] = [];
  private readonly sides = new Map<object, Side[]>();
  private readonly unfinished = new Set<Side>();
  /** The unfinished sides that wait for nothing. */
  private readonly free = new Set<Side>();
  /** For each card that is blocked, how many under it are not done. */
  private readonly waits = new Map<Card, number>();
  /** What that number was when it was last looked at for a part that is free. */
  private readonly trimmedAt = new Map<Card, number>();
  private readonly isBlocked = (card: Card): boolean => this.waits.has(card);

  constructor(private readonly effort: Effort) {}

  paintAll(cards: Card[]): void {
    for (const card of cards) this.enter(card);
    while (this.unfinished.size) {
      const sides = this.free.size ? [...this.free] : this.sidesToPart();
      this.free.clear();
      this.paint(sides);
    }
  }

  private sideOf({ face: { source } }: Card): Side {
    if (!this.sides.has(source.copy)) this.sides.set(source.copy, []);
    return (this.sides.get(source.copy)![+source.isFront] ??= { ready: [], blocked: [], waits: 0, size: 0 });
  }

  private enter(card: Card): void {
    const side = this.sideOf(card);
    const waits = undone(card.under).length;
    side.size++;
    side[waits ? 'blocked' : 'ready'].push(card);
    if (waits) {
      this.waits.set(card, waits);
      side.waits++;
    }
    this.unfinished.add(side);
    this.free[side.waits ? 'delete' : 'add'](side);
  }

  /** Changes how many a card waits for. */
  private wait(card: Card, more: number): void {
    if (card.isDone) return;
    const waits = this.waits.get(card)! + more;
    if (waits) return void this.waits.set(card, waits);
    const side = this.sideOf(card);
    this.waits.delete(card);
    side.ready.push(card);
    if (!--side.waits) this.free.add(side);
  }

  private paint(sides: Side[]): void {
    const cards = sides.flatMap((side) => side.ready.splice(0));
    for (const side of sides) if (!side.waits) this.unfinished.delete(side);
    for (const card of cards) {
      card.isDone = true;
      for (const upper of card.over) this.wait(upper, -1);
    }
    const byAlpha = groupBy(
      cards.map(({ face }) => face),
      ({ source }) => Math.round(source.copy.alpha * 1000) / 1000,
    );
    for (const [alpha, faces] of byAlpha) this.sheets.push({ alpha, faces });
  }

  /** Sides that each have some cards ready, and wait for each other. */
  private findKnot(): Side[] {
    const trail: Side[] = [];
    let [side] = this.unfinished;
    for (;;) {
      let card = lastOf(side.blocked, this.isBlocked);
      for (; this.isBlocked(card); this.effort.spend(1)) card = lastOf(card.under, ({ isDone }) => !isDone);
      side = this.sideOf(card);
      if (trail.includes(side)) return trail.slice(trail.indexOf(side));
      this.effort.spend(trail.push(side) / 8);
    }
  }

  /** The sides of which only a part is painted now. The border between parts is easier to hide where they are opaque. */
  private sidesToPart(): Side[] {
    const knot = this.findKnot();
    const opaque = knot.find(({ ready }) => isOpaque(ready[0].face));
    if (!opaque) return [this.trim(knot[0])];
    // The many knots of a molecule are undone together.
    this.effort.spend(this.unfinished.size);
    return [...this.unfinished].filter(
      (side) =>
        side === opaque || (side.size > FEW_FACES && side.ready.length > 0 && isOpaque(side.ready[0].face)),
    );
  }

  /**
   * See-through parts cannot overlap to hide the seam between them. So all of a side that lies on nothing unfinished is
   * made ready, which moves the seam onto the outline of what is behind, where the colour changes anyway.
   */
  private trim(side: Side): Side {
    const { waits, trimmedAt, effort } = this;
    side.blocked = side.blocked.filter(this.isBlocked);
    effort.spend(side.blocked.length);
    for (const card of [...side.blocked]) {
      if (!waits.has(card) || trimmedAt.get(card) === waits.get(card)) continue;
      trimmedAt.set(card, waits.get(card)!);
      const faces = trimmed(
        card.face,
        undone(card.under).map(({ face }) => face),
        effort,
      );
      if (!faces) continue;
      waits.delete(card);
      side.waits--;
      for (const piece of replace(card, faces, effort)) {
        this.enter(piece);
        for (const upper of piece.over) this.wait(upper, 1);
      }
      for (const upper of card.over) this.wait(upper, -1);
    }
    return side;
  }
}

/** Faces of which none crosses another, as sheets from back to front. */
export function sheetsOf(faces: Face[], effort: Effort): Sheet[] {
  const painter = new Painter(effort);
  painter.paintAll(cardsOf(faces, effort));
  return painter.sheets;
}
