import { transformPoint } from '../math/matrices.js';
import { addScaled, AXES, clamp, mix, unit } from '../math/vectors.js';
import { captionOf, collide, halfBoxOf, reachOf, type Caption, type Font } from './lettering.js';
import { ARROW_TIP, TICK_LENGTH } from './lines.js';
import { withPart, type Ruler, type Sight } from './sight.js';

/** CSS pixels from a tick mark to its number, and from the numbers to their title. */
const GAP = 4;
/** Numbers of one axis keep this far apart, or some are left out. */
const NUMBER_SPACING = 5;
/** A title this many times as wide as it is high runs along its axis. */
const LONG_TITLE = 2;
/** The share of the picture's shorter side that a title may take. */
const TITLE_ROOM = 0.7;
/** The same for a text that stands in place of a number. */
const NAME_ROOM = 0.25;
/** A number that sticks out of the picture by no more than this is moved in. */
const MOST_NUDGE = 6;
/** How far a number at the end of an axis may go toward the next one. */
const CORNER_SHARES = [0, 0.1, 0.2];
/** Any closer, and 2 beside 2 reads as 22. */
const CORNER_SPACING = 7;

const dot = (a: number[], b: number[]): number => a[0] * b[0] + a[1] * b[1];

/** The text of one ruler. */
export interface Inscription {
  numbers: Caption[];
  title?: Caption;
  /** The point that the title names, and the way that it may move off from there. */
  anchor: number[];
  away: number[];
}

/** Every number, or every second one and so on: as many as have room. */
function thinned<Numbered extends Caption & { index: number }>(numbers: Numbered[]): Numbered[] {
  for (let stride = 1; stride < numbers.length; stride++) {
    const round = numbers.filter(({ index }) => index % stride === 0);
    const kept = round.length > 1 ? round : numbers.filter((_, k) => k % stride === 0);
    if (kept.every((number, k) => !k || !collide(number, kept[k - 1], NUMBER_SPACING))) return kept;
  }
  return numbers.slice(0, 1);
}

/** Places the numbers and the title of a ruler, with no regard for the others. */
export function inscribe(sight: Sight, ruler: Ruler, name: string, font: Font, isBox: boolean): Inscription {
  const { axis, through, outward } = ruler;
  const middle = withPart(through, axis, 0);
  const anchor = sight.project(middle);
  const along = unit(sight.heading(middle, AXES[axis]));
  const tickWay = sight.heading(middle, outward);
  const outside = isBox ? addScaled(anchor, sight.project([0, 0, 0]), -1) : tickWay;
  const across = [-along[1], along[0]].map((part, _, way) => part * (Math.sign(dot(way, outside)) || 1));
  const markLength = TICK_LENGTH * (isBox ? 1 : 0.5);
  const mark = Math.max(0, dot(tickWay, across)) * markLength;

  const ticks = sight.hasRoom(ruler) ? sight.ticks[axis] : [];
  const isNamed = !!sight.categories[axis];
  const room = isNamed ? Math.min(...sight.size) * NAME_ROOM : Infinity;
  const numbers = thinned(
    ticks.flatMap((tick) => {
      const point = sight.pointAt(ruler, tick);
      if (!isBox && !isNamed && Math.abs(point[axis] - through[axis]) < 1e-3 && !tick.index) return [];
      const caption = captionOf(tick.text, 'tick', font, room);
      caption.beside = transformPoint(sight.cube.toWorld, point);
      if (!isBox) caption.point = caption.beside;
      const end = sight.project(addScaled(point, outward, mark && markLength));
      return { ...caption, index: tick.index, at: addScaled(end, across, GAP + reachOf(caption, across)) };
    }),
  );
  // Of -1.0, -0.5 and 0, the last two may have gone.
  if (!isNamed && numbers.every(({ text }) => /^0$|\.0$/.test(text)))
    for (const number of numbers) number.text = number.text.replace('.0', '');
  if (!name || !ticks.length) return { numbers, anchor, away: across };

  const title = captionOf(name, 'title', font, Math.min(...sight.size) * TITLE_ROOM);
  title.beside = transformPoint(sight.cube.toWorld, isBox ? middle : withPart(through, axis, ARROW_TIP));
  if (!isBox) {
    const tip = sight.project(withPart(through, axis, ARROW_TIP));
    title.at = addScaled(tip, along, GAP + reachOf(title, along));
    return { numbers, title, anchor: tip, away: along };
  }
  // Upright text reads from below, as on a graph's left side.
  if (title.half[0] > LONG_TITLE * title.half[1])
    title.angle = Math.atan(along[1] / along[0]) - (along[1] / along[0] > 5 ? Math.PI : 0);
  const depth = Math.max(0, ...numbers.map((number) => GAP + 2 * reachOf(number, across)));
  title.at = addScaled(anchor, across, mark + depth + GAP + reachOf(title, across));
  return { numbers, title, anchor, away: across };
}

/** The captions that can be shown inside a picture with none on another. Titles come first, and move aside. */
export function arrange(inscriptions: Inscription[], size: number[], taken: Caption[]): Caption[] {
  const placed = [...taken];
  const isFree = (caption: Caption): boolean => !placed.some((other) => collide(caption, other));
  const movedIn = (caption: Caption, at = caption.at): Caption => ({
    ...caption,
    at: halfBoxOf(caption).map((half, k) => clamp(at[k], half + 1, size[k] - half - 1)),
  });
  for (const { title, anchor, away } of inscriptions) {
    if (!title || !anchor.every((part, k) => part >= 0 && part <= size[k])) continue;
    const places = [0, 1, 2, 3].map((step) =>
      movedIn(title, addScaled(title.at, away, step * title.half[1])),
    );
    placed.push(...places.filter(isFree).slice(0, 1));
  }
  for (const { numbers } of inscriptions)
    numbers.forEach((number, k) => {
      // Where two axes meet, the last number of each leans toward its own.
      const inner = numbers[k ? k - 1 : 1] ?? number;
      const shares = k && k < numbers.length - 1 ? [0] : CORNER_SHARES;
      const fitting = shares.flatMap((share) => {
        const at = mix(number.at, inner.at, share);
        const inside = movedIn(number, at);
        const isClear = isFree(inside) && (!share || !collide(inside, inner));
        return isClear && Math.hypot(...addScaled(inside.at, at, -1)) <= MOST_NUDGE ? inside : [];
      });
      const roomy = fitting.filter((each) => !placed.some((other) => collide(each, other, CORNER_SPACING)));
      placed.push(...[...roomy, ...fitting].slice(0, 1));
    });
  return placed.slice(taken.length);
}
