/** The wording is here, and not in the catalogue, since the catalogue's own chunk may be the missing one. */
export const explainMissingChunk = (url: string): string =>
  `Could not load ${url}, and will try again. If gl-scene was updated, reload the page with Shift held. ` +
  'Else keep the chunks folder beside gl-scene.js, or use gl-scene.full.js, which is one file.';
