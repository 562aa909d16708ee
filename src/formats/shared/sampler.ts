import type { ModelMap } from './model.js';

// GL's constants, which glTF uses too.
const NEAREST = 9728;
const LINEAR = 9729;
const NEAREST_MIPMAP_NEAREST = 9984;
const LINEAR_MIPMAP_NEAREST = 9985;
const NEAREST_MIPMAP_LINEAR = 9986;
const LINEAR_MIPMAP_LINEAR = 9987;
const REPEAT = 10497;
export const CLAMP_TO_EDGE = 33071;
const MIRRORED_REPEAT = 33648;

// The first of each list is the default.
const WRAPS = [REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT];
const MAG_FILTERS = [LINEAR, NEAREST];
const MIN_FILTERS = [
  LINEAR_MIPMAP_LINEAR,
  NEAREST_MIPMAP_LINEAR,
  LINEAR_MIPMAP_NEAREST,
  NEAREST_MIPMAP_NEAREST,
  ...MAG_FILTERS,
];

type Sampler = Pick<ModelMap, 'wrapS' | 'wrapT' | 'minFilter' | 'magFilter'>;

const oneOf = (known: number[], value?: number): number => (known.includes(value!) ? value! : known[0]);

/** A sampler with the default in place of whatever is missing or unknown. */
export const completeSampler = (given: Partial<Sampler> = {}): Sampler => ({
  wrapS: oneOf(WRAPS, given.wrapS),
  wrapT: oneOf(WRAPS, given.wrapT),
  minFilter: oneOf(MIN_FILTERS, given.minFilter),
  magFilter: oneOf(MAG_FILTERS, given.magFilter),
});
