import type { SubjectLoaders } from './elements/slots.js';

const defaultOf = <T>(module: { default: T }): T => module.default;

/** What loads only when markup first uses it. Each is one request. */
export const subjectLoaders: SubjectLoaders = {
  teapot: () => import('./geometry/teapot.js').then(({ teapot }) => teapot),
  surfaces: () => import('./surfaces/index.js').then(defaultOf),
  text: () => import('./text/index.js').then(defaultOf),
  copies: () => import('./copies/index.js').then(defaultOf),
  reuse: () => import('./reuse/index.js').then(defaultOf),
  layerSchedule: () => import('./scene/layer-schedule.js').then(defaultOf),
  strays: () => import('./geometry/strays.js').then(defaultOf),

  models: () => import('./models/index.js').then(defaultOf),
  gltf: () => import('./formats/gltf/parse.js'),
  obj: () => import('./formats/obj.js'),
  stl: () => import('./formats/stl.js'),
  ply: () => import('./formats/ply.js'),
  Draco: () => import('./formats/decoders/draco.js'),
  Basis: () => import('./formats/decoders/basis.js'),
  meshopt: () => import('./formats/decoders/meshopt.js'),

  shadows: () => import('./render/shadows/index.js').then(defaultOf),
  ground: () => import('./render/ground/index.js').then(defaultOf),
  pbr: () => import('./render/pbr/index.js').then(defaultOf),
  layers: () => import('./render/layers/index.js').then(defaultOf),
  glass: () => import('./render/glass/index.js').then(defaultOf),
  environment: () => import('./render/environment/index.js').then(defaultOf),
  post: () => import('./render/post/index.js').then(defaultOf),
  liveTextures: () => import('./live-textures/index.js').then(defaultOf),
  customShaders: () => import('./custom-shaders/index.js').then(defaultOf),

  algebra: () => import('./algebra/index.js').then(defaultOf),
  tables: () => import('./tables/index.js').then(defaultOf),
  let: () => import('./classroom/let.js').then(defaultOf),
  output: () => import('./classroom/output.js').then(defaultOf),
  trail: () => import('./trails/index.js').then(defaultOf),
  handle: () => import('./handles/index.js').then(defaultOf),

  axes: () => import('./axes/index.js').then(defaultOf),
  cuts: () => import('./cad/cuts.js').then(defaultOf),
  edges: () => import('./cad/edges.js').then(defaultOf),
  dimensions: () => import('./cad/dimensions.js').then(defaultOf),

  arrow: () => import('./classroom/arrow.js').then(defaultOf),
  label: () => import('./classroom/label.js').then(defaultOf),
  steps: () => import('./steps/index.js').then(defaultOf),
  slider: () => import('./classroom/slider.js').then(defaultOf),
  matrix: () => import('./classroom/matrix/index.js').then(defaultOf),
  overlays: () => import('./classroom/overlays/index.js').then(defaultOf),
  probe: () => import('./classroom/probe/index.js').then(defaultOf),
  view: () => import('./classroom/view/index.js').then(defaultOf),

  handling: () => import('./handling/index.js').then(defaultOf),
  picking: () => import('./picking/index.js').then(defaultOf),
  toBlob: () => import('./export/index.js').then(defaultOf),
  picture: () => import('./export/picture.js').then(defaultOf),
  buttons: () => import('./buttons/index.js').then(defaultOf),
  video: () => import('./export/video/index.js').then(defaultOf),
  xr: () => import('./xr/index.js').then(defaultOf),
  glbWriter: () => import('./export/glb-writer/index.js').then(defaultOf),
  stlWriter: () => import('./export/stl-writer/index.js').then(defaultOf),
  repaint: () => import('./assets/repaint.js').then(defaultOf),
  chosenFiles: () => import('./assets/chosen-files.js'),
  visibility: () => import('./visibility/index.js').then(defaultOf),
  lint: () => import('./lint/index.js').then(defaultOf),
  messages: () => import('./messages/index.js').then(defaultOf),
};
