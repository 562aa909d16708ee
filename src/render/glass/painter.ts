import type { Batch } from '../../scene/batch.js';
import type { Frame } from '../frame.js';
import { submit } from '../pass.js';
import type { Draw } from '../queue.js';
import type { GlassPainter } from '../slots.js';
import { takeBackdrop } from './backdrop.js';
import { liesOnItsHull } from './convex.js';
import { bindBackdrop } from './shader.js';

/** Each instance that is drawn in turn takes a copy of the picture. Peeling takes this many for any number. */
const MAX_IN_TURN = 8;
/** Less than this blurs by less than half a pixel in a thousand. */
const SMOOTH = 0.06;

const REPLACE = 'one zero one zero';

export function isRough({ instances, count }: Batch): boolean {
  for (let k = 0; k < count; k++) if (instances.read('roughness', k)[0] > SMOOTH) return true;
  return false;
}

const isGlass = ({ batch }: Draw): boolean => batch.isGlass;

/** Glass is costly to peel, so it is worth a search. Its front must be its outside, which is drawn last. */
export const isConvexGlass = ({ isGlass, geometry, material }: Batch, { scene }: Frame): boolean =>
  isGlass && material.clockwise === scene.leftHanded && liesOnItsHull(geometry);

/** Draws see-through things, and copies the picture whenever glass among them is about to look at it. */
export function painterFor(runs: Draw[], framebuffer: WebGLFramebuffer | null): GlassPainter | undefined {
  const glass = runs.filter(isGlass);
  if (!glass.length) return;
  const rough = new Set([...new Set(glass.map(({ batch }) => batch))].filter(isRough));

  function submitAtOnce(frame: Frame, draws: Draw[]): void {
    const backdrop = takeBackdrop(
      frame,
      framebuffer,
      draws.some(({ batch }) => rough.has(batch)),
    );
    // Glass goes first, since it would wipe out whatever else shares a slab with it.
    submit({ ...frame, bindBackdrop: (program) => bindBackdrop(program, backdrop) }, [
      ...draws.filter(isGlass).map((draw) => ({ ...draw, blend: REPLACE })),
      ...draws.filter((draw) => !isGlass(draw)),
    ]);
  }

  function submitInTurn(frame: Frame, draws: Draw[]): void {
    const plain: Draw[] = [];
    for (const draw of draws)
      if (isGlass(draw)) {
        submit(frame, plain.splice(0));
        for (let k = 0; k < draw.count; k++)
          submitAtOnce(frame, [{ ...draw, first: draw.first + k, count: 1 }]);
      } else plain.push(draw);
    submit(frame, plain);
  }

  const isCrowded = glass.reduce((sum, { count }) => sum + count, 0) > MAX_IN_TURN;
  return { isCrowded, submitInTurn, submitAtOnce };
}
