import type { GlScene } from '../../../src/index.js';

/** Twice the shown size is sharp in print and on slides. */
const SCALE = 2;

export const photograph = (scene: GlScene): Promise<Blob> =>
  scene.toBlob({ width: SCALE * scene.clientWidth || undefined });

/** The picture with the files that have come so far. `toBlob` would wait for all. */
export function photographNow(scene: GlScene): Promise<Blob | undefined> {
  const { viewport } = scene;
  scene.resolution = SCALE;
  viewport.drawNow(true);
  const picture = new Promise<Blob | undefined>((resolve) =>
    viewport.started ? viewport.canvas.toBlob((blob) => resolve(blob ?? undefined)) : resolve(undefined),
  );
  scene.resolution = scene.getAttribute('resolution') ?? undefined;
  return picture;
}
