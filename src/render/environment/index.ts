import type { RootValues } from '../../scene/values.js';
import { studio } from '../pbr/studio.js';
import type { Environment } from '../slots.js';
import { classicChunk } from './classic.js';
import { loadPanorama } from './load.js';
import { studioPanorama, type Panorama } from './panorama.js';
import { imageLightOf } from './prefilter.js';
import { sky } from './sky.js';
import { drawSkybox } from './skybox.js';

/** The panoramas that have been loaded for a scene's two attributes. */
export interface LoadedPanoramas {
  environment?: Panorama;
  skybox?: Panorama;
}

function panoramaFor(choice: RootValues['skybox'], loaded?: Panorama): Panorama | undefined {
  if (Array.isArray(choice)) return loaded;
  return choice === 'studio' ? studioPanorama : choice === 'sky' ? sky : undefined;
}

function environmentOf({ environment, skybox }: RootValues, loaded: LoadedPanoramas): Environment {
  const plain = environment === 'on' || (skybox === 'on' && !Array.isArray(environment));
  const named = panoramaFor(environment, loaded.environment) ?? (plain ? studioPanorama : undefined);
  const shown = skybox === 'on' ? named : panoramaFor(skybox, loaded.skybox);
  // A skybox alone lights the scene too, so that mirrors show what is around them.
  const lighting = environment ? named : shown;
  const light = lighting === studioPanorama ? studio : lighting && imageLightOf(lighting);
  return {
    light: environment === 'none' ? null : light,
    drawSky: shown && ((frame) => drawSkybox(frame, shown)),
  };
}

const subject = { loadPanorama, environmentOf, chunkFor: classicChunk };

export type EnvironmentSubject = typeof subject;

export default subject;
