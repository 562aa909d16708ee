// Every shader is compiled as GLSL ES 3.00, since WebGL2 has no derivatives in 1.00 and cannot link the two.
// All changes to the author's code keep its lines where they are, so that errors can be traced back.

/** One name in a declaration of uniforms, inputs or outputs. */
export interface Variable {
  storage: 'uniform' | 'in' | 'out';
  type: string;
  name: string;
  /** Such as `[4]`, or empty. */
  array: string;
  /** Its `layout(location = …)`. */
  location?: number;
  /** Whether the code reads or writes it. */
  used: boolean;
}

const DECLARATION =
  /(?:layout\s*\(([^()]*)\)\s*)?\b(?:(?:flat|smooth|centroid|invariant)\s+){0,3}(uniform|attribute|varying|in|out)\s+(?:highp\s+)?(\w+)\s+(\w+\s*(?:\[[^\]]*]\s*)?(?:,\s*\w+\s*(?:\[[^\]]*]\s*)?)*);/g;

/** Words that ES 1.00 leaves to authors and 3.00 takes. */
const TAKEN_IN_300 =
  /^(texture(Size|Lod|Proj|Grad|Offset)?|inverse|transpose|determinant|outerProduct|round(Even)?|trunc|modf|a?(sin|cos|tan)h|is(nan|inf)|smooth|layout|centroid|case|uint|sample|filter|common|active|partition|patch|resource|coherent|restrict)$/;
const TYPED_NAME = /\b(?:float|int|bool|void|[ib]?vec\d|mat\d|sampler\w+)\s+(\w+)/g;
const NOW_BUILT_IN = /OES_standard_derivatives|EXT_(shader_texture_lod|frag_depth|draw_buffers)/;

/** Goes before those of the author's names that ours, or GLSL's own, might clash with. */
const PREFIX = 'gls_';
export const FRAG_COLOR = 'glsFragColor';

/** Text with the author's own spelling of each name. */
export const unprefixed = (text: string): string =>
  text.replaceAll(PREFIX, '').replaceAll(FRAG_COLOR, 'gl_FragColor');

const lineBreaksOf = (text: string): string => text.replace(/[^\n]/g, '');

/** The code with all that is inside brackets turned to spaces. */
export function topLevel(code: string): string {
  let depth = 0;
  return code.replace(/[({]|[)}]|[^(){}]+/g, (piece) => {
    if (piece === '(' || piece === '{') return depth++ ? ' ' : piece;
    if (piece === ')' || piece === '}') return --depth ? ' ' : piece;
    return depth ? ' '.repeat(piece.length) : piece;
  });
}

/** The code of one stage, and the edits that make it part of our program. */
export class StageCode {
  readonly variables: Variable[] = [];
  /** They must come before everything that we put in front. */
  readonly extensions: string[] = [];
  code: string;
  private readonly counts = new Map<string, number>();

  constructor(
    text: string,
    private readonly isVertex: boolean,
  ) {
    this.code = text
      .replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, (comment) => ` ${lineBreaksOf(comment)}`)
      .replace(/^[ \t]*#[ \t]*(version|extension)\b.*/gm, (line, directive) => {
        if (directive === 'extension' && !NOW_BUILT_IN.test(line)) this.extensions.push(line);
        return '';
      })
      // Tutorials ask for `mediump` by habit. It is 32 bits on the author's computer, and 16 on a reader's phone.
      .replace(/\b(?:low|medium)p\b/g, 'highp')
      .replace(/\bgl_FragColor\b|\bgl_FragData\s*\[\s*0\s*]/g, FRAG_COLOR);
    for (const [word] of this.code.matchAll(/\w+/g)) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
    for (const [, layout, word, type, list] of this.code.matchAll(DECLARATION))
      for (const item of list.split(',')) {
        const [, name, array] = /(\w+)\s*([^]*)/.exec(item.trim())!;
        const storage =
          word === 'varying' && isVertex ? 'out' : word === 'uniform' || word === 'out' ? word : 'in';
        const location = layout ? parseInt(layout.split('=')[1]) : undefined;
        // The two branches of an #if may declare the same name.
        if (!this.variables.some((known) => known.name === name))
          this.variables.push({ storage, type, name, array, location, used: this.counts.get(name)! > 1 });
      }
  }

  mentions(name: string): boolean {
    return this.counts.has(name);
  }

  /** Whether the code uses a name that nothing outside a function declares. */
  assumes(name: string): boolean {
    return this.mentions(name) && !new RegExp(`[\\w,][ \\t]*\\b${name}\\b`).test(topLevel(this.code));
  }

  /** Words that it declares although ES 3.00 has taken them. */
  takenWords(): string[] {
    return [...this.code.matchAll(TYPED_NAME)]
      .map(([, name]) => name)
      .filter((name) => TAKEN_IN_300.test(name));
  }

  /** Takes out the declarations of these names. */
  undeclare(names: Set<string>): void {
    this.code = this.code.replace(DECLARATION, (whole, _layout, _word, _type, list: string) => {
      const kept = list.split(',').filter((item) => !names.has(/\w+/.exec(item)![0]));
      const head = whole.slice(0, -list.length - 1);
      return kept.length
        ? `${head}${kept.join().replaceAll('\n', ' ')};${lineBreaksOf(list)}`
        : lineBreaksOf(whole);
    });
  }

  /**
   * ES 1.00 lets a global start from a uniform or another global, and 3.00 does not.
   * Each such start becomes a function, and the calls to them are returned.
   */
  deferGlobals(): string {
    const varying = new Set(this.variables.map(({ name }) => name));
    const { code } = this;
    let calls = '';
    let done = 0;
    this.code = '';
    const statements = /(?:^|[;}\n])[ \t]*(?:\w+p\s+)?\w+[ \t]+(\w+)\s*=[^;,]*(?=;)/g;
    for (const { index, 0: masked, 1: name } of topLevel(code).matchAll(statements)) {
      const [equals, end] = [index + masked.indexOf('='), index + masked.length + 1];
      const start = code.slice(equals, end);
      if (start.match(/\.?\w+/g)?.some((word) => varying.has(word))) {
        this.code += `${code.slice(done, equals)};void glsStart${index}(){${name}${start}}`;
        calls += `glsStart${index}();`;
        done = end;
      }
      varying.add(name);
    }
    this.code += code.slice(done);
    return calls;
  }

  /** The author's words in ES 3.00, with the names that might clash made safe. */
  respell(text: string, taken: Set<string>): string {
    return text.replace(/\b[a-z]\w*/gi, (word) => {
      if (word === 'main' || /^[au][A-Z]/.test(word) || taken.has(word)) return PREFIX + word;
      if (word === 'attribute') return 'in';
      if (word === 'varying') return this.isVertex ? 'out' : 'in';
      if (word.startsWith('GL_') && NOW_BUILT_IN.test(word)) return 'GL_ES';
      return word
        .replace(/^texture(?:2D|Cube)(Proj)?(Lod|Grad)?(?:EXT)?$/, 'texture$1$2')
        .replace(/^(gl_FragDepth)EXT$/, '$1');
    });
  }

  /** What is assigned to a colour. Nothing if its alpha is also changed in some other way. */
  assignmentsTo(name: string): string[] | undefined {
    const values: string[] = [];
    const rest = this.code
      .replace(DECLARATION, '')
      .replace(new RegExp(`\\b${name}\\s*(?:=([^;]*);|\\.[rgbxyz]+\\b)`, 'g'), (_, value?: string) => {
        if (value) values.push(value.trim());
        return '';
      });
    return new RegExp(`\\b${name}\\b`).test(rest) ? undefined : values;
  }
}
