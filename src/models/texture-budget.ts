import { MAX_MODEL_BYTES } from '../formats/shared/model.js';

const MB = 2 ** 20;
/** iOS ends a tab that holds several hundred MB, and does not say how much memory it has. */
const HANDHELD_BYTES = 128 * MB;
const BYTES_PER_GB = 64 * MB;
/** Images are never scaled below this to meet the budget. */
const LEAST_LIMIT = 64;

/** How many bytes one model's images may take on this device, without their mipmaps. */
export function textureBudget(): number {
  const { deviceMemory } = navigator as { deviceMemory?: number };
  if (deviceMemory) return Math.min(deviceMemory * BYTES_PER_GB, MAX_MODEL_BYTES);
  return matchMedia('(pointer: coarse)').matches ? HANDHELD_BYTES : MAX_MODEL_BYTES;
}

/** The longest side, up to `maxSize`, at which the images keep to the budget. The largest are halved first. */
export function sizeLimit(maxSize: number, bytesAt: (limit: number) => number): number {
  const budget = textureBudget();
  let limit = Math.min(maxSize, 2 ** 16);
  while (limit > LEAST_LIMIT && bytesAt(limit) > budget) limit /= 2;
  return limit;
}
