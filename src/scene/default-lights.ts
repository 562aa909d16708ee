import { distance, normalize, scaleAndAdd } from 'gl-matrix/esm/vec3.js';
import type { Camera } from './camera.js';
import { depthRange } from './depth-range.js';
import type { Light } from './lights.js';
import type { Scene } from './scene.js';

/** How far the lamp shines, in distances of the subject. It fades most steeply around the subject's middle. */
const LAMP_RANGE = 1.3;

/**
 * The lights of a scene that has none. They follow the camera, so that every side that is looked at is lit.
 * The key and the ambient light add up to less than white, and a lamp at the eye gives the rest. It adds nothing at
 * an outline, which so stands out from a white page, and it fades with distance, which tells parallel faces apart.
 */
export function defaultLights(scene: Scene, { view, projection, eye, target }: Camera): Light[] {
  const light = (type: Light['type'], linear: number, raw: number, [x, y, z] = [0, 0, 1]): Light => ({
    type,
    color: Array(3).fill(scene.gamma ? linear : raw),
    position: eye,
    direction: normalize(
      [],
      [0, 4, 8].map((at) => view[at] * x + view[at + 1] * y + view[at + 2] * z),
    ) as number[],
  });
  // A model's lights need only a little light in their shade.
  if (scene.modelLights.size) return [light('ambient', 0.16, 0.35)];

  const lamp = light('point', 0.45, 0.28);
  const away = distance(eye, target);
  // An orthographic eye may stand in the midst of things, so the lamp steps back to where a perspective one would be.
  const stepBack = projection[11] ? 0 : Math.max(0, 2.4 / Math.abs(projection[5]) - away);
  lamp.position = scaleAndAdd([], eye, lamp.direction, stepBack) as number[];
  // A target may only give the way to look, with everything far behind it.
  lamp.range = LAMP_RANGE * (stepBack + Math.max(away, depthRange(scene, view)[0] * 1.25));
  return [light('directional', 0.5, 0.38, [-0.4, 0.8, 0.45]), lamp, light('ambient', 0.3, 0.5)];
}
