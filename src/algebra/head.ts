import { fault } from '../problems/fault.js';
import { isName } from '../values/plain.js';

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
