import { html, shownParent } from '../elements/dom.js';

const COPIED = ['color', 'image', 'size', 'position', 'repeat'].map((name) => `background-${name}`);

/** Boxes that, one over the other, look like all that the page has behind an element's content. */
export function layersBehind(element: Element): HTMLElement[] {
  const layers: HTMLElement[] = [];
  for (let at: Element | undefined = element; at; at = shownParent(at)) {
    const style = getComputedStyle(at);
    const layer = html('div');
    for (const name of COPIED) layer.style.setProperty(name, style.getPropertyValue(name));
    layers.unshift(layer);
  }
  const paper = html('div');
  paper.style.colorScheme = getComputedStyle(document.documentElement).colorScheme;
  paper.style.background = 'Canvas';
  return [paper, ...layers];
}
