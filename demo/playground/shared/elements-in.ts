/** The elements that match, also in templates, whose content a group's `src` brings to life. */
export const elementsIn = (root: ParentNode, selector = '*'): Element[] =>
  [...root.querySelectorAll(`${selector}, template`)].flatMap((element) => [
    ...(element.matches(selector) ? [element] : []),
    ...(element instanceof HTMLTemplateElement ? elementsIn(element.content, selector) : []),
  ]);
