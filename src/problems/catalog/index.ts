import { algebra } from './algebra.js';
import { axes } from './axes.js';
import { buttons } from './buttons.js';
import { classroom } from './classroom.js';
import { copies } from './copies.js';
import { cuts } from './cuts.js';
import { equations } from './equations.js';
import { formats } from './formats.js';
import { gltf } from './gltf.js';
import { handles } from './handles.js';
import { liveTextures } from './live-textures.js';
import { looks } from './looks.js';
import { markup } from './markup.js';
import { page } from './page.js';
import { scene } from './scene.js';
import { shaders } from './shaders.js';
import { stage } from './stage.js';
import { steps } from './steps.js';
import { tables } from './tables.js';
import { text } from './text.js';
import { trails } from './trails.js';
import { values } from './values.js';

/** Every problem code with its wording. The first script imports only its type. */
export const catalog = {
  ...values,
  ...algebra,
  ...equations,
  ...cuts,
  ...tables,
  ...text,
  ...markup,
  ...scene,
  ...copies,
  ...page,
  ...stage,
  ...buttons,
  ...formats,
  ...gltf,
  ...looks,
  ...axes,
  ...classroom,
  ...steps,
  ...shaders,
  ...handles,
  ...trails,
  ...liveTextures,
};
