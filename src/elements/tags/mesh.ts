import { formatOfName, type Format } from '../../formats/names.js';
import { normalMatrix, product } from '../../math/matrices.js';
import { MATERIAL_DATA, OWN_FACTORS, PRIMITIVES, TRANSFORM } from '../../scene/dirty.js';
import { vertexBounds } from '../../scene/extent.js';
import { MeshNode } from '../../scene/nodes.js';
import { worldMatrix } from '../../scene/transform.js';
import {
  choice,
  color,
  equations,
  inequalities,
  keyword,
  keywords,
  lettering,
  number,
  numberList,
  region,
  text,
  toggle,
  vector,
} from '../../values/kinds.js';
import { USES_INSTANCE, USES_SURFACE } from '../../values/value.js';
import { attribute, type NumberInput, type SwitchInput, type VectorInput } from '../attribute.js';
import { GlCopied } from '../copied.js';
import { downloadEarly } from '../loader.js';
import type { Cause } from '../markup.js';
import type { SubjectName } from '../slots.js';
import { subjects } from '../subjects.js';

/** Column-major. `normal` has 9 numbers, the others 16. */
export interface MeshMatrices {
  model: number[];
  normal: number[];
  modelView: number[];
  mvp: number[];
}

/** What a model's format shows that it will need. Nearly every glTF file has `pbr` materials. */
const subjectsFor = (format?: Format): SubjectName[] =>
  format === 'gltf' || format === 'glb' ? ['gltf', 'pbr'] : format ? [format] : [];

const OF_SURFACE = { needs: 'surfaces', mayUse: USES_INSTANCE | USES_SURFACE } as const;

/**
 * Something to draw. Its geometry comes from the first of `src`, `vertices`, `text`, `surface`, `curve`, `equation` and
 * `shape` that is set. Meshes with equal geometry and material state are drawn in one call.
 *
 * @tag gl-mesh
 * @fires load - Its model has loaded.
 * @fires error - Its model could not be loaded.
 */
export class GlMesh extends GlCopied {
  /** @internal */
  static override nodeType = MeshNode;
  /** @internal */
  declare readonly node: MeshNode;

  /** A built-in shape. Each fits the unit cube around the origin; flat ones face +z. */
  @attribute(
    keyword('cube sphere plane triangle circle pyramid cylinder cone torus icosahedron teapot'),
    'cube',
    { dirty: PRIMITIVES, needs: (shape) => shape === 'teapot' && ['teapot'] },
  )
  declare shape: string;
  /** How finely a shape, surface, curve or equation is divided: one number, or one for each direction. */
  @attribute(vector(1, 2), undefined, { dirty: PRIMITIVES, mayUse: USES_INSTANCE })
  declare segments?: VectorInput;
  /** With `to`, stretches the shape's y axis between two points. */
  @attribute(vector(3), undefined, { dirty: TRANSFORM }) declare from?: VectorInput;
  /** The other end of a stretched shape. */
  @attribute(vector(3), undefined, { dirty: TRANSFORM }) declare to?: VectorInput;
  /** Half the thickness of a stretched shape. On a curve, it makes a tube. */
  @attribute(number, undefined, { dirty: TRANSFORM }) declare radius?: NumberInput;

  /** Own geometry: x y z for each vertex. */
  @attribute(numberList, undefined, { dirty: PRIMITIVES }) declare vertices?: VectorInput;
  /** The order in which `vertices` are used, counted from 0. */
  @attribute(numberList, undefined, { dirty: PRIMITIVES }) declare indices?: VectorInput;
  /** x y z for each vertex. Without them, normals are averaged over shared indices. */
  @attribute(numberList, undefined, { dirty: PRIMITIVES }) declare normals?: VectorInput;
  /** u v for each vertex. */
  @attribute(numberList, undefined, { dirty: PRIMITIVES }) declare uvs?: VectorInput;
  /** r g b, or r g b a, for each vertex, from 0 to 1. */
  @attribute(numberList, undefined, { dirty: PRIMITIVES }) declare colors?: VectorInput;
  /** How `vertices` are joined. */
  @attribute(
    keyword('points lines line-loop line-strip triangles triangle-strip triangle-fan'),
    'triangles',
    { dirty: PRIMITIVES, needs: (mode) => mode === 'points' && ['strays'] },
  )
  declare mode: string;

  /** Solid letters in the tag's CSS font, one unit to the em, centred and facing +z. `$name` is an input's text. */
  @attribute(lettering, undefined, { dirty: PRIMITIVES, needs: 'text' }) declare text?: string;
  /** How deep the letters of `text` are. 0 is flat. */
  @attribute(number, 0.2, { dirty: PRIMITIVES }) declare depth: NumberInput;

  /** x y z as formulas of `u` and `v`. A point that is not finite leaves a hole. */
  @attribute(vector(3), undefined, OF_SURFACE) declare surface?: VectorInput;
  /** x y z as formulas of `u`. */
  @attribute(vector(3), undefined, OF_SURFACE) declare curve?: VectorInput;
  /** An equation in `x`, `y` and `z`. Two, split by `;`, give the curve where they meet. */
  @attribute(equations, undefined, OF_SURFACE) declare equation?: string;
  /** Keeps the part of a surface, curve or equation where this condition holds. */
  @attribute(region, undefined, OF_SURFACE) declare where?: string;
  /** The range of `u` in a surface or curve. */
  @attribute(vector(2), '0 1', { mayUse: USES_INSTANCE }) declare u: VectorInput;
  /** The range of `v` in a surface. */
  @attribute(vector(2), '0 1', { mayUse: USES_INSTANCE }) declare v: VectorInput;

  /** The URL of a glTF, GLB, OBJ, STL or PLY model, drawn in the file's own units. */
  @attribute(text, undefined, {
    dirty: PRIMITIVES,
    needs: (src) => ['models', ...subjectsFor(formatOfName(src))],
  })
  declare src?: string;
  /** The model's format, for a URL with no ending. */
  @attribute(keyword('gltf glb obj stl ply'), undefined, { needs: subjectsFor }) declare format?: string;
  /** Scales and centres the model into the unit cube. */
  @attribute(toggle, false, { dirty: PRIMITIVES }) declare fit: SwitchInput;
  /** The clips to play on the scene's clock: a name or index, a list of them, or `*` for all. An input may hold it. */
  @attribute(choice, undefined, { dirty: PRIMITIVES })
  declare animation?: string | number | readonly (string | number)[];
  /** The model's set of materials to show, by name or index. An input may hold it. */
  @attribute(choice, undefined, { dirty: PRIMITIVES }) declare variant?: string | number;
  /** The model's camera to look through, by name or index, unless the scene has an `eye`. An input may hold it. */
  @attribute(choice, undefined, { dirty: PRIMITIVES }) declare camera?: string | number;

  /** The surface's colour. Textures and vertex colours multiply it, and for them it is white unless set. */
  @attribute(color, '#8fa8c8', { dirty: MATERIAL_DATA, mayUse: USES_SURFACE }) declare color: VectorInput;
  /** From 0 to 1. It composites as CSS opacity does. */
  @attribute(number, 1, { dirty: MATERIAL_DATA }) declare opacity: NumberInput;
  /** The colour that it shows with no light. */
  @attribute(color, '#000', { dirty: MATERIAL_DATA }) declare emissive: VectorInput;
  /** The colour of highlights. */
  @attribute(color, '#333', { dirty: MATERIAL_DATA }) declare specular: VectorInput;
  /** The exponent of highlights: higher is tighter. */
  @attribute(number, 32, { dirty: MATERIAL_DATA }) declare shininess: NumberInput;
  /** For `pbr`: 0 is plastic or stone, 1 is metal. */
  @attribute(number, 0, { dirty: MATERIAL_DATA }) declare metalness: NumberInput;
  /** For `pbr`: 0 is polished, 1 is matt. */
  @attribute(number, 0.5, { dirty: MATERIAL_DATA }) declare roughness: NumberInput;
  /** For `pbr`: 1 lays a smooth varnish over it, as on a car's paint. */
  @attribute(number, 0, { dirty: MATERIAL_DATA | OWN_FACTORS, needs: 'layers' })
  declare clearcoat: NumberInput;
  /** For `pbr`: the index of refraction, which sets how much it reflects. Water has 1.33, and diamond 2.42. */
  @attribute(number, 1.5, { dirty: MATERIAL_DATA | OWN_FACTORS }) declare ior: NumberInput;
  /** For `pbr`: 1 is thin glass. It is clear unless `color` tints it or `roughness` frosts it. */
  @attribute(number, 0, { dirty: MATERIAL_DATA | OWN_FACTORS, needs: 'glass' })
  declare transmission: NumberInput;
  /** How it is lit. `normals`, `uv` and `depth` show those quantities. */
  @attribute(keyword('blinn-phong phong gouraud flat unlit toon pbr normals uv depth'), 'blinn-phong', {
    dirty: PRIMITIVES,
    needs: (shading) => shading === 'pbr' && ['pbr'],
  })
  declare shading: string;
  /** Which faces are drawn. Closed shapes draw `front`, glTF as its file says, and the rest `both`. */
  @attribute(keyword('front back both'), undefined, { dirty: PRIMITIVES }) declare side?: string;
  /** `normal`, `add`, `multiply`, or a GL source factor and destination factor. */
  @attribute(
    keywords(
      'normal add multiply zero one src-color one-minus-src-color dst-color one-minus-dst-color src-alpha one-minus-src-alpha dst-alpha one-minus-dst-alpha src-alpha-saturate',
      2,
    ),
    'normal',
    { dirty: PRIMITIVES },
  )
  declare blend: string;
  /** The width of lines, of `edges` and of a trail's head, in CSS pixels. */
  @attribute(number, 2, { dirty: MATERIAL_DATA }) declare lineWidth: NumberInput;
  /** The width of points, in CSS pixels. */
  @attribute(number, 4, { dirty: MATERIAL_DATA }) declare pointSize: NumberInput;
  /** Overlays on the surface. `edges` and `dimensions` are those of a technical drawing. `grid` and `contours` are for a `surface` or an `equation`. */
  @attribute(keywords('wireframe normals axes bounds grid contours edges dimensions'), undefined, {
    needs: (words) => words.map((word) => (word === 'edges' || word === 'dimensions' ? word : 'overlays')),
  })
  declare show?: string;
  /** Removes the part where a linear inequality holds, such as `x > 0`, in its parent's space. A solid gets a cap. */
  @attribute(inequalities, undefined, { needs: 'cuts' }) declare cut?: string;
  /** Draws the path of its last so many seconds, as its formulas and those of its groups give it. */
  @attribute(number, undefined, { needs: 'trail' }) declare trail?: NumberInput;
  /** `off` stops it casting shadows. */
  @attribute(toggle, true, { dirty: PRIMITIVES }) declare shadow: SwitchInput;

  /** What normals are multiplied by. Only the default is right under uneven scale. */
  @attribute(keyword('inverse-transpose model identity'), 'inverse-transpose', { dirty: PRIMITIVES })
  declare normalMatrix: string;
  /** `off` draws it over whatever came before. */
  @attribute(toggle, true, { dirty: PRIMITIVES }) declare depthTest: SwitchInput;
  /** `off` spreads texture coordinates and colours evenly over the screen, as early games did. */
  @attribute(toggle, true, { dirty: PRIMITIVES }) declare perspectiveCorrect: SwitchInput;
  /** Shows only these terms of the lighting. */
  @attribute(keywords('ambient diffuse specular'), 'ambient diffuse specular', { dirty: PRIMITIVES })
  declare terms: string;

  /** The names of its model's animation clips, once it has loaded. */
  get animations(): readonly string[] {
    return subjects.models?.factsOf(this.node)?.animations ?? [];
  }

  /** The names of its model's variants, once it has loaded. */
  get variants(): readonly string[] {
    return subjects.models?.factsOf(this.node)?.variants ?? [];
  }

  /** The names of its model's cameras, once it has loaded. */
  get cameras(): readonly string[] {
    return subjects.models?.factsOf(this.node)?.cameras ?? [];
  }

  /** The length in seconds of what `animation` plays, or 0. */
  get duration(): number {
    return subjects.models?.factsOf(this.node)?.duration ?? 0;
  }

  /** Its matrices as they are now, for the first copy and the scene's own camera. Null outside a scene. */
  get matrices(): MeshMatrices | null {
    const camera = this.driver?.viewport.cameraNow();
    if (!camera) return null;
    const world = worldMatrix(this.node);
    const model = [...world];
    return {
      model,
      normal: normalMatrix(model, this.node.values.normalMatrix),
      modelView: [...product(camera.view, world)],
      mvp: [...product(camera.viewProjection, world)],
    };
  }

  /** The box around the vertices of all its copies, in world space. Null while it has none. */
  get bounds(): { min: number[]; max: number[] } | null {
    this.driver?.sync();
    return vertexBounds(this.node);
  }

  /** @internal */
  override applied(name: string, cause: Cause): void {
    super.applied(name, cause);
    if (name === 'src') downloadEarly(this, 'models', () => this.node.values.src);
  }
}
