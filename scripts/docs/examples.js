// What the manual counts as an example, and the markup that one stands for.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';

/** The demo's models, by name. They are data: URLs, which a page from disk may read and a link can carry. */
export const samples = runInNewContext(`${readFileSync('demo/samples.js', 'utf8')}; window.SAMPLES`, {
  window: {},
});

/** Whether a token of `marked` is an example. */
export const isExample = ({ type, lang, text }) =>
  type === 'code' && /^html\b/.test(lang) && text.includes('<gl-');

/** An example may leave out the scene and the mesh around it. */
export function withScene(markup) {
  const has = (pattern) => pattern.test(markup);
  const inside = (start, end) => `${start}\n${markup.replace(/^/gm, '  ')}\n${end}`;
  if (!has(/<gl-(scene|mesh)/) && has(/<gl-(texture|shader)/)) markup = inside('<gl-mesh>', '</gl-mesh>');
  return has(/<gl-scene/) ? markup : inside('<gl-scene controls>', '</gl-scene>');
}
