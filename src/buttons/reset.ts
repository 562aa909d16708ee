import type { Action } from './action.js';

export default {
  label: 'Reset the view',
  icon: 'M4 4v5h5M4.6 9A8 8 0 1 1 4.3 14',
  press: ({ controls }) => controls.goHome(),
} satisfies Action;
