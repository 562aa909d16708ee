// gzip spends fewer bits on a repeat the nearer it is, so this puts the script's similar functions side by side.
// Functions and classes all go before the first statement that runs anything, where their order is free.
import { gzipSync } from 'node:zlib';
import { parseAst } from 'rollup/parseAst';

const PASSES = 4;
/** How many places are tried for each piece in each pass. */
const TRIES = 5;
const GRAM = 6;

/** Whether defining a class runs nothing but assignments of literals. */
const isInert = ({ body }) =>
  body.body.every((member) => {
    if (member.computed) return false;
    if (member.type === 'StaticBlock')
      return member.body.every(({ expression }) => isPlain(expression?.right));
    return !member.static || member.type === 'MethodDefinition' || isPlain(member.value);
  });

const isPlain = (node) =>
  node?.type === 'Literal' ||
  (node?.type === 'UnaryExpression' && isPlain(node.argument)) ||
  (node?.type === 'NewExpression' && node.callee.name === 'Map' && !node.arguments.length);

function piecesOf(code, statements) {
  const textOf = ({ start, end }) => code.slice(start, end).replace(/;$/, '');
  return statements.flatMap((node) => {
    if (node.type === 'VariableDeclaration' && node.kind === 'let')
      return node.declarations.map((each) => ({
        text: textOf(each),
        isLet: true,
        isFree: each.init?.type === 'ArrowFunctionExpression',
      }));
    if (node.type !== 'ClassDeclaration') return { text: textOf(node) };
    if (!isInert(node)) throw new Error(`A class runs code as it is defined: ${textOf(node).slice(0, 200)}`);
    return { text: textOf(node), isFree: true, name: node.id.name, base: node.superClass?.name };
  });
}

const join = (pieces) =>
  pieces
    .map(({ text, isLet }, k) => {
      const before = pieces[k - 1];
      if (isLet && before?.isLet) return `,${text}`;
      return `${before && !before.name ? ';' : ''}${isLet ? 'let ' : ''}${text}`;
    })
    .join('');

const basesComeFirst = (pieces) =>
  pieces.every(({ base }, k) => !base || pieces.findIndex(({ name }) => name === base) < k);

/** For each piece, the others that share the most rare text with it. */
function neighbours(pieces) {
  const holders = new Map();
  for (const piece of pieces)
    for (let at = 0; at + GRAM <= piece.text.length; at++) {
      const gram = piece.text.slice(at, at + GRAM);
      holders.set(gram, (holders.get(gram) ?? new Set()).add(piece));
    }
  const scores = new Map(pieces.map((piece) => [piece, new Map()]));
  for (const group of holders.values())
    for (const a of group)
      for (const b of group) if (a !== b) scores.get(a).set(b, (scores.get(a).get(b) ?? 0) + 1 / group.size);
  return (piece) =>
    [...scores.get(piece)]
      .sort((a, b) => b[1] - a[1])
      .slice(0, TRIES)
      .map(([other]) => other);
}

/** Takes a minified `(()=>{"use strict";…})();` and returns it in an order that gzips smaller. */
export function reorder(code) {
  const [directive, ...statements] = parseAst(code).body[0].expression.callee.body.body;
  const pieces = piecesOf(code, statements);
  const fixed = pieces.filter(({ isFree }) => !isFree);
  const write = (order) =>
    code.slice(0, directive.end) + join([...order, ...fixed]) + code.slice(statements.at(-1).end);
  let best = pieces.filter(({ isFree }) => isFree);
  let least = Infinity;
  const nearest = neighbours(best);
  for (let pass = 0; pass < PASSES; pass++)
    for (const piece of best)
      for (const other of nearest(piece)) {
        const order = best.filter((each) => each !== piece);
        order.splice(order.indexOf(other) + (pass % 2), 0, piece);
        const size = basesComeFirst(order) ? gzipSync(write(order)).length : Infinity;
        if (size < least) [best, least] = [order, size];
      }
  return write(best);
}
