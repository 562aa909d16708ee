import type { ReactiveController } from '@lit/reactive-element';
import { isHdrName, responses } from '../assets/fetch-file.js';
import { absoluteUrl } from '../assets/files.js';
import type { LoadedPanoramas } from '../render/environment/index.js';
import type { Panorama } from '../render/environment/panorama.js';
import type { Environment } from '../render/slots.js';
import { REDRAW } from '../scene/dirty.js';
import type { RootNode } from '../scene/nodes.js';
import type { GlElement } from './element.js';
import { Loader } from './loader.js';
import { loadSubject, subjects } from './subjects.js';
import { images } from './texture-files.js';

/** Tells the cache's key for a panorama from that of a texture of the same image. */
const KEY_END = '\nenvironment';

async function load(key: string, signal: AbortSignal): Promise<Panorama> {
  const urls = key.slice(0, -KEY_END.length).split('\n');
  const arrival = loadSubject('environment');
  if (!subjects.environment)
    for (const url of urls) (isHdrName(url) ? responses : images).begin(url, arrival);
  return (await arrival).loadPanorama(urls, (url) => images.take(url, signal), signal);
}

/** Keeps the images of a scene's `environment` and `skybox` loaded. */
export class EnvironmentFiles implements ReactiveController {
  private readonly loaded: LoadedPanoramas = {};

  constructor(
    private readonly host: GlElement,
    private readonly root: RootNode,
  ) {
    for (const name of ['environment', 'skybox'] as const)
      new Loader<Panorama>(host, {
        topic: name,
        key() {
          const choice = root.values[name];
          if (Array.isArray(choice)) return choice.map((url) => absoluteUrl(url)).join('\n') + KEY_END;
        },
        load,
        use: (panorama) => {
          this.loaded[name] = panorama;
          this.hostUpdated();
          root.markDirty(REDRAW);
        },
      });
    host.addController(this);
  }

  get environment(): Environment | undefined {
    return subjects.environment?.environmentOf(this.root.values, this.loaded);
  }

  hostUpdated(): void {
    for (const [name, panorama] of Object.entries(this.loaded))
      this.host.report(`${name} image`, panorama?.warning);
  }
}
