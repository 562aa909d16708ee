import { claim, hasCommandKey } from '../elements/controls.js';
import { addScaled, AXES } from '../math/vectors.js';
import { fireFormEvent } from '../widgets/dom.js';
import type { Knob } from './knob.js';
import type { HandlePoint } from './point.js';
import { Sight } from './sight.js';

/** Without `step`, a key moves a handle by the greatest round number that is no more than this many pixels. */
const KEY_PIXELS = 12;
const STEPS_WITH_SHIFT = 5;
/** Where a mesh takes a step back, longer ones are tried, up to this many. */
const MAX_TRIES = 4;

/** Across, up or in depth, and which way. */
const KEYS: Record<string, number[] | undefined> = {
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
  ArrowUp: [1, 1],
  ArrowDown: [1, -1],
  PageUp: [2, 1],
  PageDown: [2, -1],
};

function roundNumberBelow(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
}

/** An axis and its sign for each pair of keys, so that the arrows move the handle as nearly as can be their own way. */
function keyAxes(axes: number[], headings: number[][]): (number[] | undefined)[] {
  const pairs = axes.flatMap((a) => axes.filter((b) => b !== a || axes.length < 2).map((b) => [a, b]));
  const fit = ([a, b]: number[]): number => Math.abs(headings[a][0]) + Math.abs(headings[b][1]);
  const [across, up] = pairs.reduce((best, pair) => (fit(pair) > fit(best) ? pair : best));
  const third = axes.find((axis) => axis !== across && axis !== up);
  // Along an axis that runs neither way, right and up mean more, as on a slider.
  const sign = (share: number): number => (share < -0.2 ? -1 : 1);
  return [
    [across, sign(headings[across][0])],
    [up, sign(-headings[up][1])],
    third === undefined ? undefined : [third, 1],
  ];
}

/** Moves a handle by keys, and by a screen reader's own gestures on its sliders. */
export function listenToKeys(point: HandlePoint, knob: Knob): void {
  const { tag } = point;
  const look = (): Sight | undefined => tag.driver && Sight.of(tag.node, tag.driver.viewport);

  const stepAlong = (sight: Sight, axis: number, count: number): void => {
    const { now, freedom, track } = point;
    const size = freedom.steps[axis] || roundNumberBelow(sight.pixelSizes(now)[axis] * KEY_PIXELS);
    // From between two round numbers, the first step ends on one.
    const first = freedom.steps[axis]
      ? now[axis] / size
      : Math[count > 0 ? 'floor' : 'ceil'](+(now[axis] / size).toFixed(6));
    for (let tries = 1; tries <= (track ? MAX_TRIES : 1); tries++) {
      const goal = addScaled(now, AXES[axis], (first + count * tries) * size - now[axis]);
      if (point.moveTo(goal, sight, [axis])) return void fireFormEvent(tag, 'change');
    }
  };

  knob.target.addEventListener('keydown', (event) => {
    const { key } = event;
    const sight = look();
    if (hasCommandKey(event) || event.altKey || !sight || !(KEYS[key] || /^(Home|End)$/.test(key))) return;
    // Neither the slider nor a slide show around the scene is to act on it.
    claim(event);
    if (key === 'Home' && point.goHome()) fireFormEvent(tag, 'change');
    const [pair, way] = KEYS[key] ?? [];
    const [axis, sign] = keyAxes(point.axes, sight.headings(point.now))[pair] ?? [];
    if (sign) stepAlong(sight, axis, way * sign * (event.shiftKey ? STEPS_WITH_SHIFT : 1));
    knob.focus(axis, { preventScroll: true });
  });

  knob.sliders.forEach((slider, axis) =>
    slider.addEventListener('input', (event) => {
      // The page hears from the tag, once that has its new value.
      event.stopPropagation();
      const way = Math.sign(slider.valueAsNumber - point.now[axis]);
      const sight = look();
      if (sight && way) stepAlong(sight, axis, way);
      knob.show();
    }),
  );
}
