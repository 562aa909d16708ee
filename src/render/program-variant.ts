import type { Batch } from '../scene/batch.js';
import { keyOf } from '../scene/identity.js';
import { COPLANAR } from './coplanar.js';
import { fogChunk } from './fog.js';
import { foldChunk } from './folds.js';
import type { Frame } from './frame.js';
import { FAR_OUT, PARENT_SPACE, uniformFields, uniformMaterialChunk } from './instancing.js';
import { HAIRLINES, WIDE_LINES } from './lines.js';
import { mapsChunk } from './maps.js';
import { codeId, type ShaderChunk } from './shader-chunk.js';
import { DARK_RIM, shadingChunk, termsChunk } from './shadings.js';
import type { CustomProgram } from './slots.js';
import { affineChunk } from './texture-code.js';
import { toneMappingChunk } from './tone-mapping.js';
import { passTraits, surfaceTraits, type PassTraits, type SurfaceTraits } from './traits.js';

/** How a batch is drawn in one kind of pass. */
export interface ProgramVariant {
  /** Equal where the programs are. */
  key: string;
  surface: SurfaceTraits;
  /** The batch's own. Those of the pass follow them. */
  chunks: ShaderChunk[];
  custom?: CustomProgram;
}

/** The chunks that give a surface its look, in the order in which their code runs at each place. */
function surfaceChunks(surface: SurfaceTraits, pass: PassTraits): ShaderChunk[] {
  const [glass, behindGlass] = pass.glass?.chunksFor(surface, pass) ?? [];
  return [
    // The surface.
    !surface.perspectiveCorrect && affineChunk(surface),
    foldChunk(surface, pass),
    mapsChunk(surface, pass),
    // Light.
    shadingChunk(surface, pass),
    termsChunk(surface),
    pass.pbr?.chunkFor(surface, pass),
    pass.environment?.chunkFor(surface, pass),
    surface.darkRim && DARK_RIM,
    glass,
    // The shown colour.
    toneMappingChunk(surface, pass),
    behindGlass,
    fogChunk(surface, pass),
    // The place on the screen.
    surface.topology === 'lines' && (surface.hairlines ? HAIRLINES : WIDE_LINES),
  ].filter((chunk) => !!chunk);
}

/** What can change in a batch's program while the batch lives. */
const stateOf = (batch: Batch): number =>
  uniformFields(batch) * 8 + +!!batch.instances.exact * 4 + +batch.hasLayers * 2 + +!!batch.parentMatrix;

/** For each batch, its variants by the key of the pass. */
const known = new WeakMap<Batch, Map<string, { state: number; variant: ProgramVariant }>>();

/** Finds the program variants of one pass. */
export class PassVariants {
  readonly traits: PassTraits;
  private readonly key: string;
  /** By the key of the surface. Many batches differ only in what their uniforms hold. */
  private readonly looks = new Map<string, ShaderChunk[]>();

  constructor(private readonly frame: Frame) {
    this.traits = passTraits(frame);
    this.key = keyOf(this.traits) + frame.chunks.map(codeId);
  }

  of(batch: Batch): ProgramVariant {
    let variants = known.get(batch);
    if (!variants) known.set(batch, (variants = new Map()));
    const state = stateOf(batch);
    let entry = variants.get(this.key);
    if (entry?.state !== state) variants.set(this.key, (entry = { state, variant: this.make(batch) }));
    return entry.variant;
  }

  private make(batch: Batch): ProgramVariant {
    const { traits, frame } = this;
    const { axes, cuts, models, customShaders } = frame.subjects;
    const { deformation, customShader } = batch.material;
    const surface = surfaceTraits(batch, traits);
    const deform = deformation && models!.deformChunk(batch.geometry, deformation);
    const clip = batch.material.clip && (axes ?? cuts)!.clipChunk(batch.material, traits.depthOnly);
    if (customShader) {
      const custom = customShaders!.programFor(
        batch,
        deform,
        [clip, frame.chunks.find((chunk) => chunk.standalone)].filter((chunk) => !!chunk),
      );
      return {
        key: custom.source.vertex + custom.source.fragment,
        surface,
        chunks: [deform, clip].filter((chunk) => !!chunk),
        custom,
      };
    }
    const surfaceKey = keyOf({ ...surface, textures: surface.textures.map(keyOf) });
    if (!this.looks.has(surfaceKey)) this.looks.set(surfaceKey, surfaceChunks(surface, traits));
    const chunks = [
      deform,
      batch.parentMatrix && PARENT_SPACE,
      batch.instances.exact && FAR_OUT,
      uniformMaterialChunk(batch),
      ...this.looks.get(surfaceKey)!,
      clip,
      batch.hasLayers && !traits.unlayered && COPLANAR,
    ].filter((chunk) => !!chunk);
    // The rest of the pass's traits reach the code through chunks, so a subject that arrives recompiles nothing else.
    const ids = [...chunks, ...frame.chunks].map(codeId);
    return { key: `${surfaceKey} ${traits.gamma} ${traits.lights} ${ids}`, surface, chunks };
  }
}
