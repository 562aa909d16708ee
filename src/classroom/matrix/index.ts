import { css } from '@lit/reactive-element';
import { html } from '../../elements/dom.js';
import type { GlMatrix, MatrixName } from '../../elements/tags/classroom.js';
import { GlViewer } from '../../elements/viewer.js';
import { fault } from '../../problems/fault.js';
import type { TransformNode } from '../../scene/nodes.js';
import { isSet } from '../../scene/read.js';
import { allowScrolling, createPanel } from '../../widgets/panel.js';
import { onlyOneNear, Reference } from '../../widgets/reference.js';
import { Figures } from '../figures.js';
import { Follower } from '../follower.js';
import { equationOf, type Equation, type Factor } from './factors.js';
import { mathml } from './mathml.js';

// Brackets are a border with its middle cut out. A stretched glyph needs a maths font that many devices lack, and
// forced colours and printers drop backgrounds.
const styles = css`
  [part='panel'] {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.5em 0.3em;
    overflow-x: auto;
    direction: ltr;
    font-size: 0.9em;
  }
  .term {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.3em;
  }
  /* The sign stands level with the matrix, not with its caption too. */
  .captioned > math {
    margin-bottom: 1.4em;
  }
  math {
    display: block;
    display: block math;
    font: inherit;
    math-style: normal;
  }
  [part='name'] {
    font-style: italic;
    font-weight: 600;
    text-transform: none;
  }
  [part~='matrix'] {
    /* A notch in the top and one in the bottom. The rest of the outline keeps clear of the border, or would blur it. */
    --x0: -2px;
    --x1: 0.45em;
    --x2: calc(100% - 0.45em);
    --x3: calc(100% + 2px);
    --y0: -2px;
    --y1: 3px;
    --y2: calc(100% - 3px);
    --y3: calc(100% + 2px);
    padding: 0.1em 0.4em 0.1em 0.1em;
    border: 1.5px solid;
    /* prettier-ignore */
    clip-path: polygon(
      var(--x0) var(--y0), var(--x1) var(--y0), var(--x1) var(--y1), var(--x2) var(--y1), var(--x2) var(--y0), var(--x3) var(--y0),
      var(--x3) var(--y3), var(--x2) var(--y3), var(--x2) var(--y2), var(--x1) var(--y2), var(--x1) var(--y3), var(--x0) var(--y3)
    );
  }
  /* Chrome before 109 has no MathML. */
  @supports not (math-style: normal) {
    mtable {
      display: inline-table;
      vertical-align: middle;
    }
    mtr {
      display: table-row;
    }
    mtd {
      display: table-cell;
    }
    mo {
      padding: 0 0.25em;
    }
  }
  mtd {
    padding: 0 0.2em;
  }
  mn > span {
    display: block;
    width: var(--figures);
    line-height: 1.45;
    text-align: right;
    white-space: nowrap;
  }
  .zero {
    opacity: var(--gl-zero-opacity, 0.62);
  }
  [part='caption'] {
    line-height: 1.55;
    font-size: 0.9em;
    text-align: center;
  }
`;

/** One matrix with the sign before it and its caption. Returns it with the function that fills it. */
function term(sign: MathMLElement[], part: string, { caption, matrix }: Factor, decimals: number) {
  const size = Math.sqrt(matrix.length);
  // Firefox aligns no text inside a MathML element, but does inside HTML within one.
  const cells = matrix.map(() => html('span', 'number'));
  const indices = [...Array(size).keys()];
  const rows = indices.map((row) =>
    mathml(
      'mtr',
      '',
      ...indices.map((column) => mathml('mtd', '', mathml('mn', '', cells[column * size + row]))),
    ),
  );
  const table = mathml('mtable', `matrix ${part}`, ...rows);
  const figures = new Figures(table);
  const body = html('div', '', mathml('math', '', table));
  const box = html('div', '', mathml('math', '', ...sign), body);
  box.className = caption ? 'term captioned' : 'term';
  if (caption) body.append(html('div', 'caption', caption));
  return { box, fill: (now: number[]) => cells.forEach((cell, k) => figures.write(cell, now[k], decimals)) };
}

const isOfCamera = (name: MatrixName): boolean => name === 'view' || name === 'projection';

const operator = (sign: string): MathMLElement => mathml('mo', '', sign);

/** symbol = result, or symbol = factor · factor = result. */
function layOut({ symbol, result, factors, decimals }: Equation): ReturnType<typeof term>[] {
  const start = [mathml('mi', 'name', symbol), operator('=')];
  return [
    ...factors.map((factor, k) => term(k ? [operator('·')] : start, 'factor', factor, decimals)),
    term(factors.length ? [operator('=')] : start, 'result', result, decimals),
  ];
}

function attach(element: GlMatrix): void {
  const panel = createPanel(element, styles);
  let terms: ReturnType<typeof term>[] = [];
  let shape = '';
  allowScrolling(panel);

  const show = (): void => {
    const { node } = element;
    const { target } = reference;
    const isCamera = target instanceof GlViewer;
    const name = isCamera && !isSet(node, 'show') ? 'view' : node.values.show;
    const unfit = isCamera && !isOfCamera(name);
    element.report('show target', unfit && fault('no-model-matrix'));
    const camera = !unfit && follower.viewport?.cameraNow();
    const equation = camera && equationOf(name, target!.node as TransformNode, camera, node.values.steps);
    const all = equation ? [...equation.factors, equation.result] : [];
    const newShape = `${name} ${all.length} ${all.map(({ caption }) => caption)}`;
    if (shape !== newShape) {
      shape = newShape;
      terms = equation ? layOut(equation) : [];
      panel.replaceChildren(...terms.map(({ box }) => box));
      panel.setAttribute('aria-label', `${name} matrix`);
    }
    terms.forEach(({ fill }, k) => fill(all[k].matrix));
  };
  const follower = new Follower(element, panel, show);
  const reference: Reference = new Reference(element, {
    attribute: 'for',
    tags: ['mesh', 'group', 'scene', 'view', 'light', 'label', 'arrow'],
    unnamed: () => onlyOneNear(element, isOfCamera(element.node.values.show) ? 'gl-scene' : 'gl-mesh'),
    changed: (target) =>
      follower.follow(target instanceof GlViewer ? target.viewport : target?.driver?.viewport),
  });
  element.addController(follower);
}

export default { attach };
