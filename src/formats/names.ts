const FORMATS = ['gltf', 'glb', 'obj', 'stl', 'ply'] as const;
export type Format = (typeof FORMATS)[number];

/** The endings of models that no parser reads. */
export const OTHER_ENDINGS =
  /^(fbx|blend|dae|3mf|usd[acz]?|skp|3ds|3dm|max|c4d|ma|mb|ste?p|ige?s|f3d|sldprt|dwg|dxf)$/;

export const asFormat = (name?: string): Format | undefined => FORMATS.find((format) => format === name);

export const isGltf = (format?: Format): boolean => format === 'gltf' || format === 'glb';

export const endingOf = (url: string): string =>
  /^(data|blob):/i.test(url) ? '' : (/\.(\w+)$/.exec(url.split(/[?#]/)[0])?.[1].toLowerCase() ?? '');

/** The format that a URL's ending suggests, before any bytes have come. */
export const formatOfName = (url: string): Format | undefined => asFormat(endingOf(url));
