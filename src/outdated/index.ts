// What a browser that is too old for the library gets in its place. It can rely on nothing newer than Safari 14.

const ADVICE = 'This browser is too old to show the 3D scene. Update it, or open the page in another.';

/** As the real tags have it: 4:3 and at most 420px high, unless the attributes say otherwise. */
function sizeRules(width: string, height: string): string {
  const [wide, high] = [width, height].map((text) => parseFloat(text));
  const [isPercentWide, isPercentHigh] = [width, height].map((text) => text.includes('%'));
  const inPixels = wide > 0 && !isPercentWide;
  const across = wide > 0 ? `width:${wide}${isPercentWide ? '%' : 'px'};` : '';
  if (high > 0 && isPercentHigh) return `${across}height:${high}%`;
  const keepsShape = inPixels && CSS.supports('aspect-ratio', '1');
  if (high > 0) return across + (keepsShape ? `aspect-ratio:${wide}/${high}` : `height:${high}px`);
  return `${across}height:min(420px,${inPixels ? `${wide * 0.75}px,75vw` : `${(wide || 100) * 0.75}vw`})`;
}

const make = <K extends keyof HTMLElementTagNameMap>(tag: K, properties: Partial<HTMLElementTagNameMap[K]>) =>
  Object.assign(document.createElement(tag), properties);

/** Shows the author's `slot="fallback"`, or else the poster, or else `alt`, in a box of the scene's size. */
function show(viewer: HTMLElement): void {
  const [width, height, poster, alt] = ['width', 'height', 'poster', 'alt'].map(
    (name) => viewer.getAttribute(name) ?? '',
  );
  const slot = make('slot', { name: 'fallback' });
  const words = [alt, ADVICE].filter(Boolean).map((textContent) => make('p', { textContent }));
  if (poster)
    slot.append(
      make('img', { src: poster, alt, onerror: () => slot.firstElementChild!.replaceWith(...words) }),
    );
  else slot.append(...words);
  const style = make('style', {
    textContent:
      `:host{display:block;max-width:100%;overflow:auto;${sizeRules(width, height)}}:host([hidden]){display:none}` +
      'img{display:block;width:100%;height:100%;object-fit:contain}p{margin:8px}',
  });
  const root = viewer.shadowRoot ?? viewer.attachShadow({ mode: 'open' });
  root.textContent = '';
  root.append(style, slot);
}

export function defineStandIns(): void {
  for (const name of ['gl-scene', 'gl-view'])
    if (!customElements.get(name))
      customElements.define(
        name,
        class extends HTMLElement {
          static observedAttributes = ['width', 'height', 'poster', 'alt'];

          connectedCallback(): void {
            show(this);
          }

          attributeChangedCallback(): void {
            show(this);
          }
        },
      );
}
