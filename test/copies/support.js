import { countPixels } from '../support/index.js';

/** The x of the middle of each square that a scene under the `FRONT` camera shows on its x axis, in tenths. */
export function marksOf(scene) {
  const marks = [];
  countPixels(scene, (pixel, x, y) => y === 50 && x % 5 === 0 && pixel[3] > 127 && marks.push(x / 5 - 10));
  return marks;
}

/** A square that covers one tenth on the axis. */
export const dot = (attributes, content = '') =>
  `<gl-mesh shape="plane" shading="unlit" scale=".08" ${attributes}>${content}</gl-mesh>`;

/** The text and the middle of each label that shows, from the scene's top left. */
export function labelsOf(scene) {
  const frame = scene.getBoundingClientRect();
  const within = (root) =>
    [...root.querySelectorAll('gl-label, gl-group')].flatMap((tag) => {
      if (tag.localName === 'gl-group') return tag.shadowRoot ? within(tag.shadowRoot) : [];
      return getComputedStyle(tag).display === 'contents'
        ? [...tag.shadowRoot.querySelectorAll('[part=copy]')]
        : tag;
    });
  const textOf = (node) =>
    node.localName === 'gl-output'
      ? node.shadowRoot.querySelector('[part=panel]').textContent
      : (node.nodeValue ?? [...node.childNodes].map(textOf).join(''));
  return within(scene)
    .filter((box) => getComputedStyle(box).visibility === 'visible')
    .map((box) => {
      const { left, top, width, height } = box.getBoundingClientRect();
      const [x, y] = [left + width / 2 - frame.left, top + height / 2 - frame.top];
      return { box, text: textOf(box), x, y, width, height, opacity: +getComputedStyle(box).opacity };
    });
}

export async function change(scene, selector, properties) {
  Object.assign(selector ? scene.querySelector(selector) : scene, properties);
  await scene.ready;
}
