const MATHML = 'http://www.w3.org/1998/Math/MathML';

export function mathml(tag: string, part = '', ...children: (Node | string)[]): MathMLElement {
  const element = document.createElementNS(MATHML, tag);
  if (part) element.setAttribute('part', part);
  element.append(...children);
  return element;
}
