import { fault } from '../../problems/fault.js';
import { MAX_MODEL_BYTES } from './model.js';

/** Counts bytes against the limit on a model, before they are allocated. */
export type Spend = (bytes: number) => void;

export function checkModelSize(bytes: number): void {
  if (bytes > MAX_MODEL_BYTES) throw fault('model-too-large', MAX_MODEL_BYTES);
}

export function createBudget(): Spend {
  let spent = 0;
  return (bytes) => checkModelSize((spent += bytes));
}
