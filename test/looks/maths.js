// Expected values, from the published tone curves.
import { srgb } from '../core/maths.js';

/** Linear light as the canvas shows it. */
export const shown = (color) => color.map((part) => 255 * srgb(Math.max(0, Math.min(1, part))));
export const grey = (level) => shown([level, level, level]);

export function neutral(color) {
  const least = Math.min(...color);
  color = color.map((part) => part - (least < 0.08 ? least - least ** 2 / 0.16 : 0.04));
  const peak = Math.max(...color);
  if (peak < 0.76) return color;
  const lowered = 1 - 0.24 ** 2 / (peak + 0.24 - 0.76);
  const kept = 1 / (0.15 * (peak - lowered) + 1);
  return color.map((part) => ((part * lowered) / peak) * kept + lowered * (1 - kept));
}

/** The ACES fit for a grey, which its two matrices leave alone. */
export function acesGrey(level) {
  const x = level / 0.6;
  return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}
