import type { Entry } from './entry.js';
import { didYouMean, either } from './phrases.js';

const anyOf = (tags: string[]): string => either(tags.map((tag) => `<gl-${tag}>`));

export const classroom = {
  'missing-target': {
    level: 'error',
    summary: '`for`, `subject` or `on` names an id that is not on the page.',
    explain: (id: string, tags: string[], ids: string[]) =>
      `Nothing on the page has this id.${didYouMean(id, ids) || ` Put id="${id}" on the ${anyOf(tags)} that you mean.`}`,
  },
  'wrong-target': {
    level: 'error',
    summary: '`for`, `subject` or `on` names a tag of the wrong kind.',
    explain: (found: string, tags: string[]) =>
      `This id belongs to a <${found}>. Give the id of a ${anyOf(tags)}.`,
  },
  'no-target': {
    level: 'error',
    summary: 'A view, matrix, probe or `<gl-steps>` does not say what it shows.',
    explain: (tags: string[]) =>
      `does not say what it shows. Give a ${anyOf(tags)} an id, such as id="a", and write for="a" here.`,
  },
  'no-model-matrix': {
    level: 'error',
    summary: 'A model matrix is asked of a scene or view.',
    explain: () =>
      'A camera has only a view and a projection matrix. Show one of those, or give the id of a mesh or group in for.',
  },
  'bad-space': {
    level: 'error',
    summary: '`space` is neither the name of a space nor a number.',
    explain: (word: string) =>
      `Expected object, world, view, ndc, a number from 0 to 3, or the name of an input on the page.${didYouMean(word, ['object', 'world', 'view', 'ndc'])}`,
  },
  'no-object-space': {
    level: 'error',
    summary: "The subject's model matrix has no inverse.",
    explain: () =>
      'The subject is scaled by zero, so nothing leads back to its object space, and world space is shown. Scale it by a small number such as 0.001.',
  },
  'slider-range': {
    level: 'error',
    summary: "A slider's `max` is not above its `min`.",
    explain: (min: number, max: number) =>
      `The slider runs from ${min} to ${max}, so it cannot move. Make max greater than min; unless set, they are 0 and 1.`,
  },
  'slider-step': {
    level: 'error',
    summary: 'The `step` of a slider or handle is not above zero.',
    explain: () => 'A step must be greater than 0. Try step="0.1", or leave it out.',
  },
} satisfies Record<string, Entry>;
