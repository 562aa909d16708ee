const DATA = ['math', 'problems', 'values', 'geometry', 'scene'];
const TAGS = ['elements', 'elements/tags'];
const DRAWING = ['gl', 'render'];
const PARSING = ['math', 'problems', 'geometry', 'formats/shared'];

/**
 * What each folder of src may import, in any way: types and `import()` count. A folder comes after all that it may
 * import, so there can be no circle. The files at the top of src, which put the rest together, have no row.
 */
export const IMPORT_TABLE = {
  math: [],
  'problems/catalog': [],
  problems: ['problems/catalog'],
  values: ['math', 'problems'],
  geometry: ['math'],
  scene: ['math', 'problems', 'values', 'geometry'],
  assets: ['math', 'problems', 'scene'],

  'formats/shared': ['math', 'problems', 'geometry'],
  'formats/decoders': PARSING,
  'formats/obj': PARSING,
  'formats/ply': PARSING,
  formats: [...PARSING, 'formats/decoders', 'formats/obj', 'formats/ply'],
  'formats/gltf': [...PARSING, 'formats/decoders', 'formats'],
  'formats/worker': [...PARSING, 'formats/decoders', 'formats', 'formats/gltf'],

  gl: [],
  render: [...DATA, 'assets', 'gl'],
  'render/shadows': [...DATA, ...DRAWING],
  'render/pbr': [...DATA, ...DRAWING, 'formats/shared'],
  'render/ground': [...DATA, ...DRAWING, 'render/shadows'],
  'render/environment': [...DATA, ...DRAWING, 'render/pbr', 'assets'],
  'render/post': [...DATA, ...DRAWING],
  stage: DRAWING,

  elements: [
    ...DATA,
    'problems/catalog',
    'assets',
    'formats',
    'formats/decoders',
    'render',
    'render/environment',
    'stage',
  ],
  'elements/tags': [...DATA, 'formats', 'elements'],

  outdated: [],
  algebra: ['math', 'problems', 'values', 'elements'],
  copies: DATA,
  surfaces: [...DATA, 'algebra'],
  models: [
    ...DATA,
    ...DRAWING,
    ...TAGS,
    'assets',
    'stage',
    'formats',
    'formats/shared',
    'formats/decoders',
    'formats/gltf',
    'formats/worker',
  ],
  visibility: [...DATA, 'problems/catalog', 'render', 'elements'],
  picking: [...DATA, 'elements'],
  handling: [...DATA, ...TAGS, 'picking'],
  'custom-shaders': [...DATA, ...DRAWING, ...TAGS, 'assets'],
  'live-textures': [...DATA, ...DRAWING, ...TAGS, 'assets', 'stage'],
  'export/marks': ['render', 'elements'],
  export: ['math', 'scene', 'render', 'stage', 'elements', 'export/marks'],
  'export/video': [...DATA, 'problems/catalog', 'assets', 'stage', 'elements', 'export'],
  'export/menu': ['math', 'elements', 'export/video'],
  lint: [...DATA, ...TAGS, 'problems/catalog', 'formats'],
  messages: ['problems', 'problems/catalog', 'assets', 'elements'],
  classroom: [...DATA, ...TAGS, 'render', 'picking', 'algebra'],
  axes: [...DATA, ...TAGS, 'render', 'classroom'],
  reuse: ['problems', ...TAGS, 'classroom'],
  buttons: [...DATA, ...TAGS, 'classroom', 'export/menu'],
  text: [...DATA, ...TAGS, 'assets'],
  trails: [...DATA, ...TAGS],
  handles: [...DATA, ...TAGS, 'picking', 'classroom'],
  tables: [...DATA, 'assets', 'elements', 'copies', 'picking', 'classroom'],
  'classroom/matrix': [...DATA, ...TAGS, 'classroom'],
  'classroom/overlays': [...DATA, ...TAGS, 'render', 'classroom'],
  'classroom/probe': [...DATA, ...TAGS, 'render', 'classroom'],
  'classroom/view': [...DATA, ...TAGS, 'render', 'classroom'],
};
