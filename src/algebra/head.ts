import { fault } from '../problems/fault.js';

const NAME = /^[\p{L}_][\p{L}\p{M}\d_]*$/u;

export const isName = (text: string): boolean => NAME.test(text);

/** What a definition declares. A plain value has no parameters. */
export interface Head {
  name: string;
  parameters?: string[];
}

/** Reads `P` or `f(x, y)`. */
export function readHead(text: string): Head {
  const [, name = '', list] = /^([^(]*)(?:\(([^)]*)\))?$/.exec(text.trim()) ?? [];
  const parameters = list?.split(/[\s,]+/).filter((parameter) => parameter);
  if (
    ![name.trim(), ...(parameters ?? [])].every(isName) ||
    new Set(parameters).size < (parameters?.length ?? 0)
  )
    throw fault('bad-definition', text);
  return { name: name.trim(), parameters };
}
