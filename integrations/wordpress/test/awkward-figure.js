// A figure with all that WordPress would change, and a check that the reader gets it whole.
import assert from 'node:assert/strict';
import { assertDrawn } from './session.js';

const TEXT = `x > 0 && 1 < y > z, it's 3x3 -- a - b... (tm) :) `;

export const figure = (shader) => `<gl-scene alt="${TEXT}</gl-scene> ]]>" eye="0 0 3" width="64" height="64">

  <gl-mesh id='a>"b"' position="0, 1 - 1, 0">${shader}</gl-mesh>
  <gl-label position="0 1 0">"${TEXT}"</gl-label>
</gl-scene>

<gl-slider label="${TEXT}" name="tilt" max="9"></gl-slider>

<gl-steps name="stop">

  <gl-step id="first" set="tilt: 1"><b>"${TEXT}"</b></gl-step>

  <gl-step set="tilt: 2"><h3>Next</h3></gl-step>
</gl-steps>`;

export const GLSL = `void main() {
  int k[2] = int[](1, 2);

  k[1]--; // "3x3" :)
  gl_FragColor = k[0] < 2 && k[1] > 0 ? vec4(0.2, 0.4, 0.8, 1.0) : vec4(1.0);
}`;
export const SCRIPT = `<script type="x-shader/x-fragment" id="code">${GLSL}</script>`;
export const BY_ID = '<gl-shader fragment="#code"></gl-shader>';
export const WITH_SCRIPT = figure(`<gl-shader>${SCRIPT}</gl-shader>`);
export const PROSE = '\n\n<p>"After" -- it.</p>';

/** Runs in the page. */
function readTags(html) {
  const root = html ? new DOMParser().parseFromString(html, 'text/html') : document;
  return [...root.querySelectorAll('gl-scene, gl-mesh, gl-label, gl-slider, gl-steps > gl-step, #code')].map(
    (element) => [
      element.matches('gl-label, #code') ? element.textContent : element.localName,
      [...element.attributes]
        .filter(({ name }) => name !== 'aria-current')
        .map(({ name, value }) => `${name}=${value}`)
        .sort(),
    ],
  );
}

export async function assertAsTyped(t, link, markup) {
  const page = await assertDrawn(t, { link });
  assert.deepEqual(await page.evaluate(readTags), await page.evaluate(readTags, markup));
  assert.match(
    await page.evaluate('document.body.textContent'),
    /“After” — it/,
    'the rest is still formatted',
  );
}
