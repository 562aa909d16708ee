import { findInput } from '../elements/find-input.js';
import { inputNamesAround } from '../elements/input-names.js';
import { reportAll } from '../elements/problem-log.js';
import { subjects } from '../elements/subjects.js';
import type { GlStep } from '../elements/tags/steps.js';
import { fault, type Fault } from '../problems/fault.js';
import { clean } from '../values/plain.js';
import { Dial, type Setting } from './dial.js';

/** `a: 1`, or `f(x): x^2`. */
const ENTRY = /^\$?([^\s:(]+)\s*(?:\([^:]*\)\s*)?:\s*([^]*)$/;

/** What one step's `set` says. It reports what cannot be used. `dials` keeps each input that is found. */
function settingsOf(step: GlStep, anchor: Element, dials: Map<string, Dial>): [Dial, string][] {
  const faults: Fault[] = [];
  const entries = (step.node.values.set ?? '').split(/[;；]/).filter(clean);
  const settings = entries.flatMap((entry): [Dial, string][] => {
    const [, name, text] = ENTRY.exec(entry.replace('：', ':').trim()) ?? [];
    const inputs = name && !dials.has(name) ? findInput(anchor, name) : [];
    if (inputs.length && inputs[0].localName !== 'gl-steps') dials.set(name, new Dial(name, inputs));
    const dial = dials.get(name);
    const value = dial?.read(text.trim());
    if (typeof value === 'string') return [[dial!, value]];
    if (!name) faults.push(fault('step-entry', entry.trim()));
    // The algebra may be able to read it, and the input may be further down the page.
    else if (value?.code === 'step-value' && !subjects.algebra) step.need('algebra');
    else if (document.readyState !== 'loading')
      faults.push(value ?? fault('step-input', name, inputNamesAround(anchor)));
    return [];
  });
  reportAll(step, 'set', faults);
  return settings;
}

/** The value at one step of every input that any step sets: the last so far, or else that of the markup. */
export function settingsAt(steps: GlStep[], index: number, anchor: Element): Map<Dial, Setting> {
  const dials = new Map<string, Dial>();
  const all = steps.map((step) => settingsOf(step, anchor, dials));
  const initial = [...dials.values()].map((dial): [Dial, Setting] => [dial, dial.initial]);
  return new Map([...initial, ...all.slice(0, index + 1).flat()]);
}
