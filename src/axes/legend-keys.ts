import { tagOf, type GlElement } from '../elements/element.js';
import { subjects } from '../elements/subjects.js';
import { bareColumn } from '../scene/bare-column.js';
import type { SceneNode } from '../scene/node.js';
import { evaluateOn, laneBuffer, scopeFor } from '../scene/read.js';
import { color, number } from '../values/kinds.js';
import { closingBracket, splitOutsideBrackets } from '../values/brackets.js';
import { clean } from '../values/plain.js';
import { LANES, USES_SURFACE, type Numeric } from '../values/value.js';
import { readPiece } from './read-piece.js';

/** A colour map, with the values of its quantity at its two ends. */
export interface Ramp {
  title: string;
  ends: number[];
  colors: string[];
}

/** Distinct colours, each with its name. */
export interface Classes {
  title: string;
  entries: [name: string, color: string][];
}

export type Key = Ramp | Classes;

const RAMP_COLORS = 48;
/** After this many, `palette` repeats itself. */
const PALETTE_SIZE = 30;

function constantIn(tag: GlElement, text: string): number | undefined {
  const value = readPiece(tag, number, text);
  return value && !value.uses ? (value as number[])[0] : undefined;
}

function cssColorOf(tag: GlElement, map: string, value: number): string {
  const channels = (readPiece(tag, color, `${map}(${value})`) as number[]).slice(0, 3);
  return `rgb(${channels.map((channel) => Math.round(channel * 255)).join(' ')})`;
}

/** What is inside the brackets that enclose the whole of a text, if some do. */
function unbracketed(text: string): string | undefined {
  return text[0] === '(' && closingBracket(text) === text.length - 1 ? text.slice(1, -1).trim() : undefined;
}

const UNDO: Record<string, (result: number, constant: number, isFirst: boolean) => number> = {
  '+': (result, constant) => result - constant,
  '-': (result, constant, isFirst) => (isFirst ? constant - result : result + constant),
  '*': (result, constant) => result / constant,
  '/': (result, constant, isFirst) => (isFirst ? NaN : result * constant),
};

/** Takes the constants off a formula such as `(T - 10)/30`, and gives the quantity with its values at some results. */
function quantityIn(tag: GlElement, text: string, ends: number[]): Pick<Ramp, 'title' | 'ends'> {
  text = text.trim();
  const inner = unbracketed(text);
  if (inner) return quantityIn(tag, inner, ends);
  // A sign that starts a number or an exponent divides nothing.
  const marked = text.replace(/((?:^|[-+*/^(,]|\de)\s*)[-+]/gi, '$1~');
  const terms = splitOutsideBrackets(marked, /[-+]/);
  const pieces = terms.length > 1 ? terms : splitOutsideBrackets(marked, /[*/%]/);
  const isComparison = splitOutsideBrackets(text, /[<>=]/).length > 1;
  if (pieces.length > 1 && !isComparison) {
    const at = text.length - pieces.at(-1)!.length - 1;
    const sides = [text.slice(0, at), text.slice(at + 1)];
    const constants = sides.map((side) => constantIn(tag, side));
    const known = constants[1] === undefined ? 0 : 1;
    const undone = ends.map((end) => UNDO[text[at]]?.(end, constants[known]!, !known));
    if (undone.every(Number.isFinite) && undone[0] !== undone[1])
      return quantityIn(tag, sides[1 - known], undone);
  }
  return { title: text, ends };
}

const results = laneBuffer(1);

/** The whole numbers that a value takes over the copies of a node, from low to high. */
function classesOf(node: SceneNode, value: Numeric): number[] {
  const found = new Set<number>();
  for (let first = 0; first < node.count && found.size <= PALETTE_SIZE; first += LANES) {
    const scope = scopeFor(node, first, node.count);
    const stride = evaluateOn(node, 'color', value, scope, results);
    for (let lane = 0; lane < scope.lanes; lane++) found.add(Math.floor(results[lane * stride]));
  }
  return [...found].filter(Number.isFinite).sort((a, b) => a - b);
}

/** What explains a mesh whose whole colour is a colour map or `palette`. Its tag's `title` names it. */
function keyOf(node: SceneNode): Key | undefined {
  const tag = tagOf(node);
  const raw = tag?.markup.raw.color;
  if (!tag || typeof raw !== 'string' || !node.shown || !node.count || !subjects.algebra) return;
  const [call] = splitOutsideBrackets(clean(raw), /\//);
  const [, name, brackets] = /^(viridis|coolwarm|palette)(\(.*)/is.exec(call.trim()) ?? [];
  const argument = name && unbracketed(brackets);
  if (!argument || !Object.hasOwn(node.values, 'color')) return;
  const constant = constantIn(tag, argument);
  if (constant !== undefined)
    return tag.title ? { title: '', entries: [[tag.title, cssColorOf(tag, name, constant)]] } : undefined;
  if (name.toLowerCase() !== 'palette') {
    const { title, ends } = quantityIn(tag, argument, [0, 1]);
    const colors = Array.from({ length: RAMP_COLORS }, (_, k) =>
      cssColorOf(tag, name, k / (RAMP_COLORS - 1)),
    );
    if (ends[0] > ends[1]) for (const list of [ends, colors]) list.reverse();
    return {
      title: tag.title || (bareColumn(title, readPiece(tag, number, title), node)?.title ?? title),
      ends,
      colors,
    };
  }
  const value = readPiece(tag, number, argument);
  const classes = value && !(value.uses! & USES_SURFACE) ? classesOf(node, value) : [];
  if (!classes.length || classes.length > PALETTE_SIZE) return;
  const column = bareColumn(argument, value, node);
  const nameOf = (index: number): string => column?.categories?.[index] ?? `${index}`.replace('-', '−');
  return {
    title: tag.title || (column?.title ?? argument),
    entries: classes.map((index) => [nameOf(index), cssColorOf(tag, name, index)]),
  };
}

/** The keys of some nodes, each once. Classes under one title are listed together. */
export function keysOf(nodes: SceneNode[]): Key[] {
  const keys = new Map<string, Key>();
  for (const key of nodes.flatMap((node) => keyOf(node) ?? [])) {
    const id = 'entries' in key ? key.title : JSON.stringify(key);
    const known = keys.get(id);
    if (known && 'entries' in known && 'entries' in key)
      known.entries.push(
        ...key.entries.filter((entry) => !known.entries.some((old) => `${old}` === `${entry}`)),
      );
    else keys.set(id, key);
  }
  return [...keys.values()];
}
