/** Whether some alpha in a list of r g b a, from 0 to 1, is below 1. */
export function hasAlpha(colors?: Float32Array): boolean {
  for (let at = 3; colors && at < colors.length; at += 4) if (colors[at] < 1) return true;
  return false;
}
