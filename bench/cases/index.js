import { copies } from './copies.js';
import { drawings } from './drawings.js';
import { headline } from './headline.js';
import { looks } from './looks.js';
import { plots } from './plots.js';
import { saving } from './saving.js';
import { scripted } from './scripted.js';
import { seeThrough } from './see-through.js';
import { shownModels } from './shown-model.js';
import { slowNetwork } from './slow-network.js';
import { wide } from './wide.js';

/** Every case, in the order of the results. */
export const cases = [
  slowNetwork,
  headline,
  wide,
  scripted,
  plots,
  shownModels,
  seeThrough,
  copies,
  drawings,
  looks,
  saving,
].flat();
