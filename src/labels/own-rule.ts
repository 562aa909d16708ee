import { adoptSheets, html } from '../elements/dom.js';

let followsRules: boolean | undefined;

function addHostRule(root: ShadowRoot): CSSStyleDeclaration {
  const sheet = new CSSStyleSheet();
  sheet.insertRule(':host{}');
  adoptSheets(root, sheet);
  return (sheet.cssRules[0] as CSSStyleRule).style;
}

/** WebKit keeps the style that a rule first gave, however that rule is changed. */
function testRules(): boolean {
  const probe = document.documentElement.appendChild(html('div'));
  const rule = addHostRule(probe.attachShadow({ mode: 'open' }));
  const follows = ['1', '2', '3'].every((order) => {
    rule.setProperty('order', order, 'important');
    return getComputedStyle(probe).order === order;
  });
  probe.remove();
  return follows;
}

/**
 * A place for a tag's changing styles that the page cannot rewrite. The `style` attribute has to serve where a changed
 * rule has no effect, and in Safari before 16.4, which has no sheet that survives a move.
 */
export function ownRule(tag: HTMLElement): CSSStyleDeclaration {
  const root = tag.shadowRoot!;
  return root.adoptedStyleSheets && (followsRules ??= testRules()) ? addHostRule(root) : tag.style;
}
