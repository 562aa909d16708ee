import { LINES, POINTS, TRIANGLES } from '../../geometry/geometry.js';
import { fault, type Fault } from '../../problems/fault.js';
import { List } from '../shared/list.js';
import { Scanner } from '../shared/scanner.js';
import { readMaterialName, type MaterialName } from './mtl.js';

const SLASH = 47;

/** In place of a corner's texture coordinate or normal. */
const NONE = -1;

/** Statements that do not change the picture, and those of free-form surfaces, which we do not draw. */
const IGNORED = /^(mg|lod|bevel|[cd]_interp|maplib|usemap|shadow_obj|trace_obj|[cs]tech|call|csh|vc|vw)$/;
const FREE_FORM = /^(vp|cstype|deg|bmat|step|curv2?|surf|parm|trim|hole|scrv|sp|end|con)$/;

/** Where a batch's normals come from: the file, its smoothing groups, or nowhere. */
type Normals = 'given' | 'smooth' | 'flat';

/** Everything that one draw call can hold. */
export interface Batch {
  mode: number;
  normals: Normals;
  material?: MaterialName;
  /** For each corner its position, texture coordinate and normal, from 0. Smooth ones have their group for a normal. */
  corners: List<Int32Array>;
  /** How many corners each face has. */
  sizes: List<Uint32Array>;
  /** Whether other faces are its back. */
  oneSided?: boolean;
}

export const emptyBatch = (mode: number, normals: Normals, material?: MaterialName): Batch => ({
  mode,
  normals,
  material,
  corners: new List(Int32Array),
  sizes: new List(Uint32Array),
});

/** Reads the statements of an OBJ file into lists. Objects and groups are only names, and are passed over. */
export class ObjReader {
  readonly positions = new List(Float64Array);
  /** r g b a for the positions up to the last that has a colour; NaN for those that have none. */
  readonly colors = new List(Float32Array);
  /** u v 0. */
  readonly uvs = new List(Float32Array);
  readonly normals = new List(Float32Array);
  readonly batches = new Map<string, Batch>();
  readonly libraries = new Set<string>();
  readonly faults: Fault[] = [];
  freeForm = false;

  private readonly text: Scanner;
  private readonly lists = [this.positions, this.uvs, this.normals];
  /** For each of those lists, the highest index in a face, and where it stands. Faces may come first. */
  private readonly highest = [0, 0, 0];
  private readonly highestAt = [0, 0, 0];
  private readonly element = new List(Int32Array);
  private readonly groups = new Map<string, number>();
  private group = 0;
  private material?: MaterialName;
  private batch?: Batch;
  private skipped = 0;
  private firstSkippedAt = 0;

  constructor(bytes: Uint8Array) {
    const text = (this.text = new Scanner(bytes, 'OBJ'));
    while (text.seekWord()) {
      if (text.take('v')) this.readVertex();
      else if (text.take('f')) this.readFace();
      else if (text.take('vn')) this.normals.push3(text.number(), text.number(), text.number());
      else if (text.take('vt')) this.uvs.push3(text.number(), text.more() ? text.number() : 0, 0);
      else if (!text.take('g') && !text.take('o')) this.readOther();
      text.skipLine();
    }
    this.lists.forEach((list, slot) => {
      if (this.highest[slot] <= list.length / 3) return;
      const problem = this.indexFault(slot, this.highest[slot], this.highestAt[slot]);
      if (!slot) throw problem;
      this.faults.push(problem);
    });
    if (this.skipped)
      this.faults.push(fault('obj-skipped', ...text.place(this.firstSkippedAt), this.skipped));
  }

  private readVertex(): void {
    const { text, colors, positions } = this;
    positions.push3(text.number(), text.number(), text.number());
    if (!text.more()) return;
    // A fourth number alone is a weight, for curves.
    const red = text.number();
    if (!text.more()) return;
    const start = colors.extend((positions.length / 3) * 4 - colors.length);
    for (let i = start; i < colors.length; i++) colors.array[i] = NaN;
    const at = colors.length - 4;
    colors.array[at] = red;
    colors.array[at + 1] = text.number();
    colors.array[at + 2] = text.number();
    if (text.more()) colors.array[at + 3] = text.number();
  }

  private readFace(): void {
    const { text, element } = this;
    const hasNormals = this.readCorners();
    const size = element.length / 3;
    if (size < 3) return text.at >= text.bytes.length ? this.cutOff() : this.skip();
    const { corners, sizes } = this.batchFor(
      TRIANGLES,
      hasNormals ? 'given' : this.group ? 'smooth' : 'flat',
    );
    const start = corners.extend(size * 3);
    const [from, to] = [element.array, corners.array];
    for (let i = 0; i < size * 3; i += 3) {
      to[start + i] = from[i];
      to[start + i + 1] = from[i + 1];
      to[start + i + 2] = hasNormals ? from[i + 2] : this.group;
    }
    sizes.push(size);
  }

  /** Reads v, v/vt, v//vn or v/vt/vn to the end of the line, and says whether each had a normal. */
  private readCorners(): boolean {
    const { text, element } = this;
    let hasNormals = true;
    for (element.length = 0; text.more();) {
      const position = this.readIndex(0);
      const uv = this.readAfterSlash(1);
      const normal = this.readAfterSlash(2);
      if (!text.endsWord(text.at)) throw text.expected('a corner such as 1, 1/2, 1//3 or 1/2/3');
      if (normal === NONE) hasNormals = false;
      element.push3(position, uv, normal);
    }
    return hasNormals;
  }

  private readAfterSlash(slot: number): number {
    const { text } = this;
    if (text.byte(text.at) !== SLASH) return NONE;
    return text.byte(++text.at) === SLASH || text.endsWord(text.at) ? NONE : this.readIndex(slot);
  }

  private readIndex(slot: number): number {
    const index = this.text.integer('a vertex number');
    if (index > this.highest[slot]) {
      this.highest[slot] = index;
      this.highestAt[slot] = this.text.at;
    }
    if (index > 0) return index - 1;
    const fromEnd = this.lists[slot].length / 3 + index;
    if (index && fromEnd >= 0) return fromEnd;
    // Some exporters write 0 or -1 for a texture coordinate or normal that they do not have.
    if (slot) return NONE;
    throw this.indexFault(slot, index, this.text.at);
  }

  private readOther(): void {
    const { text, element, groups } = this;
    const word = text.word().toLowerCase();
    if (word === 's') {
      const name = text.word().toLowerCase();
      if (!/^(off|null|0*)$/.test(name) && !groups.has(name)) groups.set(name, groups.size + 1);
      this.group = groups.get(name) ?? 0;
    } else if (word === 'usemtl') {
      const name = readMaterialName(text);
      this.material = /^(\(null\))?$/.test(name.text) ? undefined : name;
      this.batch = undefined;
    } else if (word === 'mtllib') {
      // Spaces part the names of several files, but they are also found within names.
      for (const name of text
        .rest()
        .replace(/(\.mtl["']?)\s+/gi, '$1\n')
        .split('\n')) {
        if (name.startsWith('#')) break;
        if (name) this.libraries.add(name);
      }
    } else if (word === 'l' || word === 'p') {
      this.readCorners();
      const { corners } = this.batchFor(word === 'l' ? LINES : POINTS, 'flat');
      const add = (i: number) => corners.push3(element.array[i], element.array[i + 1], NONE);
      for (let i = word === 'l' ? 3 : 0; i < element.length; i += 3) {
        if (word === 'l') add(i - 3);
        add(i);
      }
    } else if (word === 'fo') this.readFace();
    else if (FREE_FORM.test(word)) this.freeForm = true;
    // Passing over a vertex such as "v1 2 3" would shift the numbers of all that follow.
    else if (/^(v[tn]?|f)[-.,;\d]/.test(word)) throw fault('obj-no-space', ...text.place());
    else if (!IGNORED.test(word)) this.skip();
  }

  private batchFor(mode: number, normals: Normals): Batch {
    if (this.batch?.mode === mode && this.batch.normals === normals) return this.batch;
    const { material, batches } = this;
    const key = `${mode} ${normals} ${material?.bytes ?? ''}`;
    if (!batches.has(key)) batches.set(key, emptyBatch(mode, normals, material));
    return (this.batch = batches.get(key)!);
  }

  private skip(): void {
    if (!this.skipped++) this.firstSkippedAt = this.text.at;
  }

  private cutOff(): never {
    throw this.text.expected('a face of three or more corners');
  }

  private indexFault(slot: number, index: number, at: number): Fault {
    const kind = (['v', 'vt', 'vn'] as const)[slot];
    return fault('obj-index', ...this.text.place(at), kind, index, this.lists[slot].length / 3);
  }
}
