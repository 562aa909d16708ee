import type { ProgramSource } from '../gl/program.js';
import { clamp } from '../math/vectors.js';
import { fault, type Fault } from '../problems/fault.js';
import { START } from './assemble.js';
import { unprefixed } from './glsl.js';
import type { Authored } from './wiring.js';

/** Those of a program's logs, in their order. The linker's comes last. */
const STAGES = ['vertex', 'fragment'] as const;

/** What a syntax error in a line, counted from 1, most likely comes from. */
function causeOf(message: string, lines: string[], line: number): 'end' | 'semicolon' | '' {
  // A bracket that was never closed is only noticed in our code, after the author's last line.
  if (line > lines.length && /syntax error|global scope/.test(message)) return 'end';
  const before = lines.findLast((each, index) => index < line - 1 && each.trim()) ?? '';
  const isUnfinished = /^[^#]*[\w)\]]$/.test(before.replace(/\/\/.*/, '').trim());
  return /syntax error/.test(message) && isUnfinished ? 'semicolon' : '';
}

/** The compiler's first complaint, with the author's own line. */
export function compileFault(logs: string[], source: ProgramSource, authored: Authored): Fault {
  const index = logs.findIndex((log) => /ERROR: \d+:\d+/.test(log));
  const stage = STAGES[index];
  if (!stage) {
    const log = logs.join(' ').replace(/[\0\s]+/g, ' ');
    return fault('shader-link', unprefixed(log).trim());
  }
  const [, at, message] = /ERROR: \d+:(\d+): *(.*)/.exec(logs[index])!;
  if (/'gls_main' : no matching/.test(message)) return fault('shader-main', stage);
  const ahead = source[stage].split(START)[0].split('\n').length + 1;
  const lines = (authored[stage] ?? '').trimEnd().split('\n');
  const line = clamp(+at - ahead, 1, lines.length);
  const cause = causeOf(message, lines, +at - ahead);
  return fault('shader-compile', stage, line, lines[line - 1].trim(), unprefixed(message), cause);
}
