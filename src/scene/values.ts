import type { Side } from '../geometry/geometry.js';
import type { Shape } from '../geometry/shapes.js';
import type { NormalRule } from '../math/matrices.js';
import type { EffectList } from '../values/effects.js';
import type { EnvironmentChoice } from '../values/environment.js';
import type { Cut, Equations } from '../values/equation.js';
import type { TransformList } from '../values/transform.js';
import type { Numeric } from '../values/value.js';
import type { Choice } from '../values/words.js';

// The parsed attributes of each kind of node. `@attribute` checks each declaration against these types.

/** A value with no default. It is null where the attribute is set but wrong. */
type Optional<T> = T | null | undefined;

export interface MemberValues {
  visible: Numeric;
}

/** The values of a node that can have copies. */
export interface CopiedValues extends TransformValues {
  data?: string | object | null;
  count: Numeric;
  index?: Optional<string[]>;
}

export interface TransformValues extends MemberValues {
  position: Numeric;
  rotation: Numeric;
  quaternion?: Optional<Numeric>;
  scale: Numeric;
  transform?: Optional<TransformList>;
}

export type Shading =
  'blinn-phong' | 'phong' | 'gouraud' | 'flat' | 'unlit' | 'toon' | 'pbr' | 'normals' | 'uv' | 'depth';
export type LightingTerm = 'ambient' | 'diffuse' | 'specular';

/** The values of a mesh that may differ from instance to instance without another draw call. */
export interface MaterialValues {
  color: Numeric;
  opacity: Numeric;
  emissive: Numeric;
  specular: Numeric;
  shininess: Numeric;
  metalness: Numeric;
  roughness: Numeric;
  clearcoat: Numeric;
  ior: Numeric;
  transmission: Numeric;
  lineWidth: Numeric;
  pointSize: Numeric;
}

export interface MeshValues extends CopiedValues, MaterialValues {
  shape: Shape | 'teapot';
  segments?: Optional<Numeric>;
  from?: Optional<Numeric>;
  to?: Optional<Numeric>;
  radius?: Optional<Numeric>;
  vertices?: Optional<Numeric>;
  indices?: Optional<Numeric>;
  normals?: Optional<Numeric>;
  uvs?: Optional<Numeric>;
  colors?: Optional<Numeric>;
  mode: 'points' | 'lines' | 'line-loop' | 'line-strip' | 'triangles' | 'triangle-strip' | 'triangle-fan';
  text?: Optional<string>;
  depth: Numeric;
  surface?: Optional<Numeric>;
  curve?: Optional<Numeric>;
  equation?: Optional<Equations>;
  where?: Optional<Numeric>;
  cut?: Optional<Cut>;
  u: Numeric;
  v: Numeric;
  src?: Optional<string>;
  format?: Optional<'gltf' | 'glb' | 'obj' | 'stl' | 'ply'>;
  fit: boolean;
  animation?: Optional<Choice>;
  variant?: Optional<Choice>;
  camera?: Optional<Choice>;
  shading: Shading;
  side?: Optional<Side>;
  blend: string[];
  show?: Optional<
    ('wireframe' | 'normals' | 'axes' | 'bounds' | 'grid' | 'contours' | 'edges' | 'dimensions')[]
  >;
  shadow: boolean;
  trail?: Optional<Numeric>;
  normalMatrix: NormalRule;
  depthTest: boolean;
  perspectiveCorrect: boolean;
  terms: LightingTerm[];
}

export type LightType = 'directional' | 'ambient' | 'point' | 'spot' | 'hemisphere';

export interface LightValues extends TransformValues {
  type: LightType;
  color: Numeric;
  groundColor: Numeric;
  intensity: Numeric;
  target: Numeric;
  decay: Numeric;
  range?: Optional<Numeric>;
  angle: Numeric;
  softness: Numeric;
  shadow: boolean;
}

export type TextureRole =
  'color' | 'normal' | 'specular' | 'emissive' | 'opacity' | 'bump' | 'metal-rough' | 'occlusion';
export type Wrap = 'repeat' | 'clamp' | 'mirror';
export type Filter = 'nearest' | 'linear';

export interface TextureValues extends MemberValues {
  src?: Optional<string>;
  pattern?: Optional<'checker' | 'grid' | 'uv' | 'bricks' | 'mip-levels'>;
  as: TextureRole;
  blend: 'multiply' | 'add' | 'over';
  opacity: Numeric;
  name?: Optional<string>;
  minFilter: Filter | `${Filter}-mipmap-${Filter}`;
  magFilter: Filter;
  anisotropy: Numeric;
  wrap: Wrap[];
  repeat: Numeric;
  offset: Numeric;
  region?: Optional<Numeric>;
  origin: 'bottom-left' | 'top-left';
}

export interface ShaderValues extends MemberValues {
  vertex?: Optional<string>;
  fragment?: Optional<string>;
  as: 'material' | 'effect';
  /** Declared by the shader's own code. */
  [uniform: `uniform:${string}`]: Optional<Numeric>;
}

export interface CameraValues {
  eye?: Optional<Numeric>;
  target: Numeric;
  up: Numeric;
  direction?: Optional<Numeric>;
  projection: 'perspective' | 'orthographic';
  fov: Numeric;
  near?: Optional<Numeric>;
  far?: Optional<Numeric>;
  frustum?: Optional<Numeric>;
  viewMatrix?: Optional<Numeric>;
  projectionMatrix?: Optional<Numeric>;
}

export type ControlsMode = 'off' | 'on' | 'capture' | 'look';

export interface ViewValues extends CameraValues {
  width?: Optional<Numeric>;
  height?: Optional<Numeric>;
  background: Numeric;
  controls: ControlsMode;
  autoRotate: Numeric;
  distanceRange?: Optional<Numeric>;
  tiltRange?: Optional<Numeric>;
  turnRange?: Optional<Numeric>;
  resolution?: Optional<Numeric>;
  effects?: Optional<EffectList>;
  alt?: Optional<string>;
  show?: Optional<('stats' | 'axes' | 'grid' | 'lights' | 'shadow' | 'frustum')[]>;
}

export type ToneMapping = 'none' | 'neutral' | 'aces';

export type ButtonName = 'fullscreen' | 'reset' | 'save' | 'ar' | 'vr';

export interface RootValues extends ViewValues {
  handedness: 'right' | 'left';
  gamma: boolean;
  time: Numeric;
  paused: boolean;
  speed: Numeric;
  maxFps?: Optional<Numeric>;
  seed: Numeric;
  environment?: Optional<EnvironmentChoice>;
  skybox?: Optional<EnvironmentChoice>;
  exposure: Numeric;
  toneMapping?: Optional<ToneMapping>;
  fog?: Optional<Numeric>;
  cut?: Optional<Cut>;
  poster?: Optional<string>;
  loading: 'lazy' | 'eager';
  quiet: boolean;
  buttons?: Optional<ButtonName[]>;
  arSrc?: Optional<string>;
  unit?: Optional<string>;
}
