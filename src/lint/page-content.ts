import { GlMember } from '../elements/member.js';
import type { GlScene } from '../elements/tags/scene.js';
import { fault, type Fault } from '../problems/fault.js';

/** Their text is no part of the page's flow. */
const NOT_PAGE_CONTENT = 'gl-label, gl-steps, gl-shader, script, style, template, noscript, [slot], [hidden]';
const BLOCKS = 'p, div, h1, h2, h3, h4, h5, h6, ul, ol, dl, pre, table, blockquote, figure, section, footer';
const SHOWS_WITHOUT_TEXT = 'gl-scene, img, iframe, video';
const CONTROLS = 'input, select, gl-slider, gl-let[editable], gl-view, gl-matrix, gl-probe';

/** The scenes that had to give back the rest of the page. */
const unclosed = new WeakSet<GlScene>();

const isPageContent = (element: Element): boolean =>
  element.matches(SHOWS_WITHOUT_TEXT) ||
  (element.matches(BLOCKS) &&
    (!!element.textContent!.trim() || !!element.querySelector(`${SHOWS_WITHOUT_TEXT}, ${CONTROLS}`)));

/** The first piece of the page that follows all of a scene's own tags, and yet is inside it. */
function firstSwallowed(scene: GlScene): Element | undefined {
  const all = [...scene.querySelectorAll('*')];
  const lastOwn = all.findLastIndex((tag) => tag instanceof GlMember && tag.driver?.element === scene);
  return all
    .slice(lastOwn + 1)
    .find((tag) => isPageContent(tag) && !scene.contains(tag.closest(NOT_PAGE_CONTENT)));
}

/** Moves a node, and all that follows it in the scene, to where the scene's end tag would have put it. */
function giveBack(scene: GlScene, first: Node): void {
  const rest = [first];
  for (let at = first; at !== scene; at = at.parentNode!)
    for (let next = at.nextSibling; next; next = next.nextSibling) rest.push(next);
  const fragment = document.createDocumentFragment();
  for (const node of rest) fragment.append(node);
  scene.after(fragment);
  unclosed.add(scene);
}

/** A tag that Markdown took for a code sample, or that an editor escaped. */
function tagAsText(scene: GlScene): string | undefined {
  const texts = document.createTreeWalker(scene, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    const tag = /<(gl-[a-z]+)/i.exec(text.nodeValue!)?.[1];
    const parent = text.parentElement!;
    if (tag && parent.closest('gl-scene') === scene && !scene.contains(parent.closest(NOT_PAGE_CONTENT)))
      return tag;
  }
}

/**
 * HTML ignores `<gl-scene />`, and an end tag that Markdown has put in a paragraph. The rest of the article
 * then falls inside the scene, which does not show it.
 */
export function checkPageContent(scene: GlScene): Fault[] {
  const escaped = tagAsText(scene);
  const first = firstSwallowed(scene);
  // A parser leaves an open scene last in its parent, with the line break that ended the text. What a
  // framework built does not look so, and must not be moved behind its back.
  let last = scene.lastChild;
  while (last instanceof GlMember) last = last.lastChild;
  const wasLeftOpen = !scene.nextSibling && last instanceof Text;
  const isSample = first?.matches('pre') && escaped;
  const from = isSample ? first!.nextElementSibling : first;
  if (from && wasLeftOpen) giveBack(scene, from);
  return [
    escaped && fault('tag-as-text', escaped),
    unclosed.has(scene)
      ? fault('unclosed-scene')
      : first && !escaped && fault('hidden-content', first.localName),
  ].filter((each) => !!each) as Fault[];
}
