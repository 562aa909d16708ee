import { isCancelled, optionsFor, SCALE } from '../../../src/export/menu/kinds.js';
import type { GlScene } from '../../../src/index.js';
import { INTERRUPTED, type MadeFile } from '../shared/messages.js';
import { listed } from '../shared/text.js';

const NO_PICTURE = 'There is no picture to save: the markup needs a <gl-scene> that draws.';

/** The picture with the files that have come so far. `toBlob` would wait for all. */
function photographNow(scene: GlScene): Promise<Blob> {
  const { viewport } = scene;
  scene.resolution = SCALE;
  viewport.drawNow(true);
  const picture = new Promise<Blob>((resolve, reject) =>
    viewport.canvas.toBlob((blob) => (blob && viewport.started ? resolve(blob) : reject(Error(NO_PICTURE)))),
  );
  scene.resolution = scene.getAttribute('resolution') ?? undefined;
  return picture;
}

/** `lacks` are the addresses that the scene has waited too long for. */
export async function makeFile(scene: GlScene | undefined, type: string, lacks: string[]): Promise<MadeFile> {
  if (!scene) return { failure: NO_PICTURE, lacks };
  if (lacks.length && type !== 'image/png')
    return {
      failure: `The scene is still waiting for ${listed(lacks)}. Only a PNG can be saved without.`,
      lacks,
    };
  try {
    return {
      file: await (lacks.length ? photographNow(scene) : scene.toBlob(optionsFor(scene, type))),
      lacks,
    };
  } catch (thrown) {
    if (isCancelled(thrown)) return { lacks };
    return { failure: scene.isConnected ? (thrown as Error).message : INTERRUPTED, lacks };
  }
}
