// The keywords of `<gl-texture>`, with GL's constants for them, which glTF uses too.

export const WRAPS = { repeat: 10497, clamp: 33071, mirror: 33648 } as const;
const PLAIN_FILTERS = { nearest: 9728, linear: 9729 } as const;
export const FILTERS = {
  ...PLAIN_FILTERS,
  'nearest-mipmap-nearest': 9984,
  'linear-mipmap-nearest': 9985,
  'nearest-mipmap-linear': 9986,
  'linear-mipmap-linear': 9987,
} as const;

export interface Sampler {
  wrapS: keyof typeof WRAPS;
  wrapT: keyof typeof WRAPS;
  minFilter: keyof typeof FILTERS;
  magFilter: keyof typeof PLAIN_FILTERS;
}

const keywordIn = <Word extends string>(table: Record<Word, number>, constant?: number): Word | undefined =>
  (Object.keys(table) as Word[]).find((word) => table[word] === constant);

/** Reads a sampler of constants, with the default in place of whatever is missing or unknown. */
export const completeSampler = (given: Partial<Record<keyof Sampler, number>> = {}): Sampler => ({
  wrapS: keywordIn(WRAPS, given.wrapS) ?? 'repeat',
  wrapT: keywordIn(WRAPS, given.wrapT) ?? 'repeat',
  minFilter: keywordIn(FILTERS, given.minFilter) ?? 'linear-mipmap-linear',
  magFilter: keywordIn(PLAIN_FILTERS, given.magFilter) ?? 'linear',
});
