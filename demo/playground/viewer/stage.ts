import { elementsIn } from '../shared/elements-in.js';

/** Shows sanitized markup. It is always built anew, so nothing of earlier markup can linger in it. */
export class Stage {
  private sources = new Map<Element, Element>();

  constructor(readonly root: HTMLElement) {
    // A fragment would be read as markup. Steps follow their links all the same, and leave the address alone.
    root.addEventListener('click', (event) => {
      if (event.composedPath().some((node) => node instanceof Element && node.matches('a[href^="#"]')))
        event.preventDefault();
    });
  }

  /** The elements of the markup, as they are shown. */
  get elements(): Element[] {
    return [...this.sources.keys()];
  }

  show(content: DocumentFragment): void {
    const stepLinks = [...content.querySelectorAll('gl-step[id]')].map(({ id }) => `#${id}`);
    for (const link of elementsIn(content, 'a[href]')) {
      const href = link.getAttribute('href')!;
      // Following a link in the frame would lose the scene.
      if (!href.startsWith('#')) Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
      else if (!stepLinks.includes(href)) link.removeAttribute('href');
    }
    // The copy is still inert, so the tags wake together, as in a parsed page.
    const copy = content.cloneNode(true) as DocumentFragment;
    const sources = content.querySelectorAll('*');
    this.sources = new Map([...copy.querySelectorAll('*')].map((shown, k) => [shown, sources[k]]));
    this.root.replaceChildren(copy);
  }

  /** The element of the markup that a shown one stands for. For one that a group repeats, it is that group. */
  sourceOf(shown: Element): Element | undefined {
    const { host } = shown.getRootNode() as ShadowRoot;
    return this.sources.get(shown) ?? (host && this.sourceOf(host));
  }
}
