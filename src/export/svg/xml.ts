import { clamp } from '../../math/vectors.js';

type Attributes = Record<string, string | number | false | undefined>;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** What no XML file may hold, such as most control characters and half of a surrogate pair. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => ENTITIES[sign]).replace(FORBIDDEN, '\ufffd');

export const short = (value: number, decimals = 3): number => +value.toFixed(decimals);

/** An element, without the attributes that are false or undefined. `content` is markup. */
export function tag(name: string, attributes: Attributes, content?: string): string {
  let text = `<${name}`;
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined && value !== false)
      text += ` ${key}="${typeof value === 'number' ? short(value) : escaped(value)}"`;
  return content === undefined ? `${text}/>` : `${text}>${content}</${name}>`;
}

/** r g b from 0 to 255. */
export const hex = ([red, green, blue]: number[]): string =>
  `#${[red, green, blue].map((part) => (256 + Math.round(clamp(part, 0, 255))).toString(16).slice(1)).join('')}`;

/** What other elements refer to. */
export class Definitions {
  private readonly elements: string[] = [];
  private count = 0;

  /** Ids start with `prefix`, so that several figures can be pasted into one page. */
  constructor(private readonly prefix: string) {}

  newId(): string {
    return this.prefix + (this.count++).toString(36);
  }

  /** Returns the `url()` of a new element. */
  add(name: string, attributes: Attributes, content: string): string {
    const id = this.newId();
    this.elements.push(tag(name, { id, ...attributes }, content));
    return `url(#${id})`;
  }

  clip(path: string): string {
    return this.add('clipPath', {}, tag('path', { d: path }));
  }

  get markup(): string {
    return this.elements.length ? tag('defs', {}, this.elements.join('\n')) : '';
  }
}
