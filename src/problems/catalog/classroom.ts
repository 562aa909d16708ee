import type { Entry } from './entry.js';
import { suggest } from './suggest.js';

const anyOf = (tags: string[]): string =>
  new Intl.ListFormat('en', { type: 'disjunction' }).format(tags.map((tag) => `<gl-${tag}>`));

export const classroom = {
  'missing-target': {
    level: 'error',
    summary: '`for`, `subject` or `on` names an id that is not on the page.',
    explain(id: string, tags: string[], ids: string[]) {
      const likely = suggest(id, ids);
      return `Nothing on the page has this id. ${
        likely ? `Did you mean "${likely}"?` : `Put id="${id}" on the ${anyOf(tags)} that you mean.`
      }`;
    },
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
    explain(word: string) {
      const likely = suggest(word, ['object', 'world', 'view', 'ndc']);
      return `Expected object, world, view, ndc, a number from 0 to 3, or the name of an input on the page.${
        likely ? ` Did you mean "${likely}"?` : ''
      }`;
    },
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
  'handle-range': {
    level: 'error',
    summary: "A handle's `max` is below its `min`.",
    explain: (axis: string, min: number, max: number) =>
      `The handle's ${axis} would run from ${min} down to ${max}. Make max at least as great as min.`,
  },
  'restless-handle': {
    level: 'error',
    summary: "A handle's place depends on the handle itself.",
    explain: () =>
      'This handle never comes to rest: its value, its bounds or the mesh that it is on use its own name. Take its name out of those formulas.',
  },
  'handle-elsewhere': {
    level: 'error',
    summary: 'A handle is `on` a mesh of another scene.',
    explain: () =>
      'The mesh with this id is not in the same <gl-scene>. If two meshes on the page have this id, give each its own.',
  },
  'still-trail': {
    level: 'warning',
    summary: 'A mesh has a `trail`, and no formula moves it.',
    explain: () =>
      'A trail is worked out from the formulas of the mesh and its groups, and none of them moves it with t. Try position="cos(t) 0 sin(t)".',
  },
  'backward-trail': {
    level: 'error',
    summary: 'A `trail` is below zero.',
    explain: () => 'A trail is a number of seconds, and cannot be negative. Try trail="3".',
  },
  'long-trails': {
    level: 'error',
    summary: "The trails of a mesh's copies have too many segments.",
    explain: (count: number, most: number) =>
      `These trails would have ${count.toLocaleString('en')} segments, at 64 a second for each copy. The limit is ${most.toLocaleString('en')}. Make trail shorter, or count smaller.`,
  },
  'empty-plot': {
    level: 'error',
    summary: 'A surface or curve has nothing to draw.',
    explain: (name: string, fixed: boolean) =>
      fixed
        ? `This is one point, since it does not depend on ${name === 'curve' ? 'u. Try curve="cos(u) sin(u) 0" u="0 tau"' : 'u and v. Try surface="u u*v v"'}.`
        : `The formula has no finite value over its range, so the whole ${name} is a hole. Look for sqrt or log of a negative number, and check u and v, which run from 0 to 1 unless set.`,
  },
} satisfies Record<string, Entry>;
