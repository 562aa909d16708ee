import type { Declaration } from '../elements/attribute.js';
import { GlElement } from '../elements/element.js';
import { INPUTS } from '../elements/find-input.js';
import { matchStyles } from '../widgets/match-styles.js';
import { listenTo } from './echo.js';

const originals = new WeakMap<Node, Node>();

/** The element that the author wrote, of which this one may be an image. */
export const originalOf = (element: Element): Element => (originals.get(element) ?? element) as Element;

/** A script must not run again, and only the page's own inputs give values to formulas. */
const isLeftOut = (node: Node): boolean =>
  node instanceof Element &&
  (node.matches('script:not(gl-shader > *)') || (node.matches(INPUTS) && !node.closest('gl-label')));

/** Keeps images of the nodes in one parent in another. */
export class Mirror {
  private readonly images = new Map<Node, { image: Node; stop?: () => void }>();
  private readonly records: MutationRecord[] = [];
  private readonly observer: MutationObserver;
  /** The labels that have the styles of their originals. */
  private styled = new WeakSet<Element>();

  /** `changed` asks for a call of `update`. */
  constructor(
    readonly source: ParentNode,
    private readonly target: ParentNode,
    changed: () => void,
  ) {
    this.observer = new MutationObserver((records) => {
      for (const record of records) this.records.push(record);
      changed();
    });
    this.observer.observe(source, { subtree: true, childList: true, attributes: true, characterData: true });
    this.fill(source, target);
  }

  /** Whether nodes have come or gone since the last update. */
  get isReshaped(): boolean {
    return this.takeRecords().some(({ type }) => type === 'childList');
  }

  update(): void {
    const { images, source } = this;
    if (this.isReshaped) for (const node of images.keys()) if (!source.contains(node)) this.forget(node);
    for (const { type, target, attributeName } of this.takeRecords().splice(0)) {
      const image = images.get(target)?.image;
      if (type === 'childList' && (image || target === source)) this.fill(target, image ?? this.target);
      else if (image && attributeName) copyAttribute(target as Element, image as Element, attributeName);
      else if (image) image.nodeValue = target.nodeValue;
      if (image && (type === 'childList' || /^(class|style)$/.test(attributeName!))) this.restyle(target);
    }
  }

  /** Matches the styles of the label around a node again, or those of all labels. */
  restyle(node?: Node): void {
    for (const label of node
      ? [(node as Element).closest('gl-label')]
      : this.source.querySelectorAll('gl-label')) {
      const image = label && this.images.get(label)?.image;
      if (!(image instanceof GlElement) || !this.styled.delete(image)) continue;
      for (const part of [label!, ...label!.querySelectorAll('*')]) {
        const copy = this.images.get(part)?.image;
        if (copy) copyStyle(part, copy as Element);
      }
      image.refresh();
    }
  }

  clear(): void {
    this.observer.disconnect();
    for (const node of this.images.keys()) this.forget(node);
    this.target.replaceChildren();
  }

  private takeRecords(): MutationRecord[] {
    for (const record of this.observer.takeRecords()) this.records.push(record);
    return this.records;
  }

  private forget(node: Node): void {
    this.images.get(node)!.stop?.();
    this.images.delete(node);
  }

  /** Moves no image that is in its place, since a tag that moves is built again. */
  private fill(parent: Node, image: Node): void {
    const wanted = [...parent.childNodes]
      .filter((node) => !isLeftOut(node))
      .map((node) => this.imageOf(node));
    const kept = new Set(wanted);
    for (const child of [...image.childNodes]) if (!kept.has(child)) child.remove();
    let next: Node | null = image.firstChild;
    for (const child of wanted)
      if (child === next) next = next.nextSibling;
      else image.insertBefore(child, next);
  }

  private imageOf(node: Node): Node {
    const known = this.images.get(node);
    if (known) return known.image;
    const image = document.importNode(node);
    originals.set(image, node);
    this.images.set(node, {
      image,
      stop: node instanceof GlElement ? this.follow(node, image as GlElement) : undefined,
    });
    this.fill(node, image);
    return image;
  }

  private follow(tag: GlElement, image: GlElement): () => void {
    const copy = (declaration: Declaration): void => copyValue(tag, image, declaration.attribute);
    for (const name in tag.markup.raw) copy(tag.markup.declarations.get(name)!);
    if (tag.localName === 'gl-label')
      image.addController({
        hostUpdated: () => {
          // A label has its own styles once it has its shadow root.
          if (!image.isConnected || !image.shadowRoot || !tag.shadowRoot || this.styled.has(image)) return;
          this.styled.add(image);
          matchStyles(tag, image);
        },
      });
    return listenTo(tag, copy);
  }
}

function copyValue(tag: GlElement, image: GlElement, attribute: string): void {
  // A shader's uniforms are declared by each tag for itself.
  const declaration = (image.constructor as typeof GlElement).declarations.get(attribute);
  if (!declaration) return;
  const raw = tag.markup.raw[declaration.name];
  if (raw !== image.markup.raw[declaration.name] || typeof raw === 'object')
    image.markup.write(declaration, raw);
}

/** Through the object, since a page's policy may forbid the attribute. */
function copyStyle(element: Element, image: Element): void {
  const { style } = image as HTMLElement;
  if (style) style.cssText = (element as HTMLElement).style.cssText;
}

function copyAttribute(element: Element, image: Element, name: string): void {
  const attribute = element.getAttributeNode(name);
  if (name === 'style') copyStyle(element, image);
  else if (attribute) image.setAttributeNode(document.importNode(attribute));
  else image.removeAttribute(name);
  // A property may have been set since.
  if (element instanceof GlElement) copyValue(element, image as GlElement, name);
}
