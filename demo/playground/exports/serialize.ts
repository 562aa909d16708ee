// Whatever leaves the playground is written from the sanitized tree, so it holds nothing that the preview left out.
import type { Tree } from '@lezer/common';
import { attributeIn, parse, startTagAt, withPlaces } from '../editor/syntax.js';
import { sanitize, type CleanMarkup } from '../shared/sanitize.js';
import { escapeText, escapeValue } from '../shared/text.js';

const VOID = /^(br|hr|img|input)$/;

function textOf({ data, parentElement: parent }: Text): string {
  // A script's text ends only at such marks. The library reads the entity as the character.
  if (parent?.localName === 'script') return data.replace(/<(?=!--|\/|script)/gi, '&lt;');
  // Blank lines mean something here, and must outlive those that a snippet drops.
  if (parent?.closest('pre, textarea')) return escapeText(data).replace(/\n(?=[ \t]*\n)/g, '&#10;');
  return escapeText(data);
}

/** The editor's text, sanitized. */
export class Outgoing {
  private readonly clean: CleanMarkup;
  private readonly tree: Tree;

  constructor(private readonly source: string) {
    this.clean = sanitize(withPlaces(source));
    this.tree = parse(source);
  }

  get content(): DocumentFragment {
    return this.clean.content;
  }

  get title(): string {
    return this.content.querySelector('gl-scene')?.getAttribute('alt')?.replace(/\s+/g, ' ') || 'A 3D scene';
  }

  get lostSomething(): boolean {
    return this.clean.remarks.length > 0;
  }

  /** As text, with the author's line breaks between attributes. */
  write(parent: Node = this.content): string {
    return [...parent.childNodes].map((node) => this.writeNode(node)).join('');
  }

  private writeNode(node: Node): string {
    if (node instanceof Text) return textOf(node);
    if (!(node instanceof Element))
      return `<!--${node.nodeValue!.replaceAll('<', '&lt;').replaceAll('>', '&gt;')}-->`;
    const { localName, attributes } = node;
    const written = [...attributes].map(
      ({ name, value }) => `${this.gapBefore(node, name)}${name}${value && `="${escapeValue(value)}"`}`,
    );
    const start = `<${localName}${written.join('')}>`;
    const inside = node instanceof HTMLTemplateElement ? node.content : node;
    return VOID.test(localName) ? start : `${start}${this.write(inside)}</${localName}>`;
  }

  private gapBefore(element: Element, name: string): string {
    const tag = startTagAt(this.tree, this.clean.places.get(element) ?? 0);
    const attribute = tag && attributeIn(tag, name, this.source);
    const gap = attribute ? this.source.slice(attribute.prevSibling!.to, attribute.from) : '';
    return /^[ \t\n]+$/.test(gap) ? gap : ' ';
  }
}
