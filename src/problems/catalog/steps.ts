import type { Entry } from './entry.js';
import { didYouMean } from './phrases.js';

export const steps = {
  'no-steps': {
    level: 'error',
    summary: 'A `<gl-steps>` holds no step.',
    explain: () =>
      'has no steps. Put them before its end tag, such as <gl-step eye="0 1 4">A caption</gl-step>.',
  },
  'stray-step': {
    level: 'error',
    summary: 'A `<gl-step>` stands outside every `<gl-steps>`.',
    explain: () =>
      'stands outside every <gl-steps>. Put one around all the steps. In Markdown, leave no blank line between its tags.',
  },
  'step-entry': {
    level: 'error',
    summary: "A step's `set` is not a list of names and values.",
    explain: (entry: string) =>
      `"${entry}" is not a name, a colon and a value. Divide them with semicolons, as in set="a: 1; b: 2".`,
  },
  'step-input': {
    level: 'error',
    summary: "A step's `set` names an input that is not on the page.",
    explain(name: string, names: string[]) {
      const others = names.filter((other) => other !== name);
      return `No input that a step can move is called "${name}".${didYouMean(name, others) || ` Add one, such as <gl-let name="${name}" value="0"></gl-let>.`}`;
    },
  },
  'step-value': {
    level: 'error',
    summary: 'A step gives an input a value that it cannot hold.',
    explain: (name: string, wanted: string) =>
      `"${name}" takes ${wanted} here, with no t and no other input. Divide entries with semicolons. Only a <gl-let> or a text box takes a formula.`,
  },
  'step-choice': {
    level: 'error',
    summary: 'A step gives a `<select>` or radio buttons a value that is not among theirs.',
    explain: (name: string, value: string, values: string[]) =>
      `"${name}" has no choice "${value}".${didYouMean(value, values) || ` It has ${values.slice(0, 12).join(', ')}.`}`,
  },
} satisfies Record<string, Entry>;
