const FORMATS = ['gltf', 'glb', 'obj', 'stl', 'ply'] as const;
export type Format = (typeof FORMATS)[number];

export const asFormat = (name?: string): Format | undefined => FORMATS.find((format) => format === name);

export const isGltf = (format?: Format): boolean => format === 'gltf' || format === 'glb';

export const endingOf = (url: string): string =>
  /^(data|blob):/i.test(url) ? '' : (/\.(\w+)$/.exec(url.split(/[?#]/)[0])?.[1].toLowerCase() ?? '');

/** The format that a URL's ending suggests, before any bytes have come. */
export const formatOfName = (url: string): Format | undefined => asFormat(endingOf(url));
