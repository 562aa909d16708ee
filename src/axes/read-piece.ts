import type { GlElement } from '../elements/element.js';
import { subjects } from '../elements/subjects.js';
import { parse, type Kind } from '../values/parse.js';
import type { Numeric } from '../values/value.js';

/** Reads a piece of an attribute with the names that its tag sees. */
export const readPiece = (tag: GlElement, kind: Kind<Numeric>, text: string): Numeric | undefined =>
  parse(kind, text, tag.owner.readInput, subjects.algebra, tag.node.copyNames).value;
