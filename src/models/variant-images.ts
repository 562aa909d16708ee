import { isKtx2 } from '../formats/ktx2.js';
import type { Services } from '../formats/services.js';
import type { Model, ModelImage } from '../formats/shared/model.js';
import { transcodeAside } from '../formats/worker/off-thread.js';
import { fault, isFault, type Fault } from '../problems/fault.js';
import type { TextureSource } from '../scene/texture.js';
import { loadImages } from './images.js';
import { materialsOf } from './materials.js';

/** Loads the images that only a model's variants use, each when a tag first shows one of those. */
export class VariantImages {
  /** What was wrong with each variant whose images have come or failed. */
  readonly faults = new Map<number | undefined, Fault[]>();
  private readonly loads = new Map<number, Promise<void>>();
  /** For each image that is on its way, the load that brings it. */
  private readonly arrivals = new Map<number, Promise<Fault[]>>();
  private readonly deferred: (ModelImage | undefined)[];

  /** It fills the gaps in `sources`. */
  constructor(
    private readonly model: Model,
    images: ModelImage[],
    private readonly sources: (TextureSource | undefined)[],
    private readonly services: Services,
  ) {
    this.deferred = images.map((image) => image.deferred && image);
  }

  /** What must be waited for before a variant can be drawn, if anything. It never rejects. */
  pending(variant?: number): Promise<void> | undefined {
    if (variant === undefined || this.faults.has(variant) || !this.lacking(variant).length) return;
    if (!this.loads.has(variant)) this.loads.set(variant, this.load(variant));
    return this.loads.get(variant);
  }

  /** Has the images of a variant that failed asked for again, the next time that it is chosen. */
  forgetFailures(variant?: number): void {
    if (variant !== undefined && this.lacking(variant).length) this.faults.delete(variant);
  }

  private lacking(variant: number): number[] {
    const used = this.model.nodes.flatMap(({ primitives }) =>
      primitives.flatMap(({ variants }) => variants?.get(variant)?.maps.map(({ image }) => image) ?? []),
    );
    return [...new Set(used)].filter((index) => this.deferred[index] && !this.sources[index]);
  }

  private async load(variant: number): Promise<void> {
    const { arrivals } = this;
    // An image that another variant is loading already is not fetched twice.
    const lacking = this.lacking(variant);
    const own = lacking.filter((index) => !arrivals.has(index));
    const arrival = this.fetch(own);
    for (const index of own) arrivals.set(index, arrival);
    const faults = await Promise.all(new Set(lacking.map((index) => arrivals.get(index)!)));
    for (const index of own) arrivals.delete(index);
    this.faults.set(variant, faults.flat());
    this.loads.delete(variant);
  }

  private async fetch(indices: number[]): Promise<Fault[]> {
    const faults: Fault[] = [];
    const images = await Promise.all(
      this.deferred.map((image, index) =>
        indices.includes(index)
          ? this.read(image!).catch(
              (error) => void faults.push(isFault(error) ? error : fault('model-image', image!.name)),
            )
          : undefined,
      ),
    );
    const loaded = await loadImages(images, materialsOf(this.model), this.services.readSideFile, faults);
    for (const index of indices) this.sources[index] = loaded[index];
    return faults;
  }

  private async read({ name, bytes, deferred }: ModelImage): Promise<ModelImage> {
    bytes ??= await this.services.readSideFile(name);
    if (!isKtx2(bytes)) return { name, bytes };
    // The worker takes the whole buffer for good, and this one may be the model's.
    return { name, ...(await transcodeAside(bytes.slice(), deferred!.needsMipmaps, this.services)) };
  }
}
