// What the names in tutorials and textbooks stand for. The patterns see a name in lower case, with no underscores.

type Table<T> = [pattern: string, meaning: T][];

/** Looks a name up whole and, failing that, without one of its usual prefixes. */
export function lookUp<T>(table: Table<T>, name: string, prefix = /^[au]/): T | undefined {
  const plain = name.toLowerCase().replace(/[_-]/g, '');
  for (const word of [plain, plain.replace(prefix, '')])
    for (const [pattern, meaning] of table) if (new RegExp(`^(${pattern})$`).test(word)) return meaning;
}

/** Each is a vec4 in GLSL. */
export const POSITION = 'glsPosition';
export const COLOR = 'glsColor';
export const UV = 'glsUv';
const NORMAL = 'glsNormal';

const VERTEX_DATA: Table<string> = [
  ['(vert(ex)?)?(pos(ition)?|coord(inate)?s)|vertex', POSITION],
  ['(vert(ex)?)?norm(al)?', NORMAL],
  ['(vert(ex)?|our)?colou?r', COLOR],
  ['(vert(ex)?)?(uv|st|tex(ture)?coord(inate)?s?)0?', UV],
  ['(vert(ex)?)?tangent', 'glsTangent'],
];

export const attributeValue = (name: string): string | undefined => lookUp(VERTEX_DATA, name, /^(in|[auv])/);

/** Those that differ from copy to copy name `aModel` or `aColor`, which are attributes. */
const MATRICES: Table<string> = [
  ['m|model|world', 'aModel'],
  ['v|view', 'glsView'],
  ['p|proj(ection)?', 'glsProjection'],
  ['mv|(model|world)view', '(glsView*aModel)'],
  ['vp|viewproj(ection)?', 'glsClip'],
  ['|mvp|transform|(model|world)viewproj(ection)?', '(glsClip*aModel)'],
  ['n|normal|(model|world)inversetranspose', 'glsNormalMatrix(aModel)'],
  ['inv(erse)?(model)?|(model|world)inv(erse)?', 'inverse(aModel)'],
  ['inv(erse)?view|viewinv(erse)?', 'inverse(glsView)'],
].map(([names, glsl]) => [`(mat(rix)?)?(${names})(mat(rix)?)?`, glsl]);

export const matrixValue = (name: string): string | undefined =>
  /^[au]?_*$/i.test(name) ? undefined : lookUp(MATRICES, name);

/** What a vertex shader that was left out gives a varying. */
export const varyingValue = (name: string): string | undefined =>
  lookUp<string>(
    [
      ...VERTEX_DATA,
      ['(world|frag)pos(ition)?', '(aModel*glsPosition)'],
      ['worldnormal', 'normalize(glsNormalMatrix(aModel)*glsNormal)'],
    ],
    name,
    /^(frag|v)/,
  );

export const isMeshColor = (name: string): boolean =>
  !!lookUp([['(mesh|object|base|diffuse|material)?colou?r', true]], name);

const RESERVED =
  /^(vertex|fragment|as|id|class|style|slot|part|hidden|title|role|lang|dir|key|ref|(data|aria|ng|x|v|hx)-.*|_ng.*|[:@].*)$/i;

/** Whether an attribute is the tag's own, HTML's or a framework's. A uniform of such a name needs `uniform-`. */
export const isReserved = (attribute: string): boolean => RESERVED.test(attribute);

/** A matrix uniform's attribute is a product of named matrices unless it is numbers or a list of transforms. */
export const isMatrixExpression = (text: string): boolean =>
  !/\d|^\s*(translate|scale|rotate.?|matrix)\s*\(/i.test(text);

const MAX_EXPRESSION_LENGTH = 1000;

/** The GLSL for text such as `transpose(inverse(view * model))`, if it is well formed. */
export function matrixExpression(text: string): string | undefined {
  if (text.length > MAX_EXPRESSION_LENGTH) return;
  let shape = '';
  const glsl = text.replace(/(transpose|inverse)\s*\(|[\w-]+|\S/gi, (token, call?: string) => {
    const matrix = /^\w/.test(token) && !call && matrixValue(token);
    shape += call ? '(' : matrix ? 'M' : /[*()]/.test(token) ? token : '?';
    return matrix || token.toLowerCase();
  });
  for (let before; before !== shape;) shape = (before = shape).replace(/\(M\)|M\*M/g, 'M');
  return shape === 'M' ? `(${glsl})` : undefined;
}
