import { insert, ready } from '../support/index.js';

async function fetchPage(name) {
  const response = await fetch(`/demo/${name}.html`);
  return new DOMParser().parseFromString(await response.text(), 'text/html');
}

const index = await fetchPage('index');
const linked = [...index.querySelectorAll('.cards a')]
  .map((link) => link.getAttribute('href').replace('.html', ''))
  .filter((name) => name !== 'viewer' && name !== 'playground');

/** The front page, and the lessons and examples that it links to, as inert documents by name. */
export const pages = { index };
for (const name of linked) pages[name] = await fetchPage(name);

/**
 * Draws one figure of a page, small and with its clock stopped, and returns its first scene.
 * `edit` may change a copy of the figure first.
 */
export async function mountFigure(page, id, edit = () => {}) {
  const figure = pages[page].querySelector(`#${id} .live`).cloneNode(true);
  for (const scene of figure.querySelectorAll('gl-scene')) {
    scene.setAttribute('paused', '');
    if (!scene.hasAttribute('time')) scene.setAttribute('time', '1.7');
  }
  Object.assign(figure.querySelector('gl-scene').style, { width: '240px', height: '180px' });
  edit(figure);
  const container = insert(figure.innerHTML);
  await ready(container);
  return container.querySelector('gl-scene');
}
