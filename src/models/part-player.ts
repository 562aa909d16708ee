import type { ReadPart } from '../formats/services.js';
import type { ModelMaterial, ModelPart, PartChannel, PartSource } from '../formats/shared/model.js';
import { sampleChannel } from './keyframes.js';

type Json = Record<string, unknown>;

/** A material, light or camera in motion: a copy of its JSON that channels write to, and what that reads as. */
interface Moving {
  source: PartSource;
  now: ModelPart;
}

/** What is read at each draw keeps its identity, so that the material's batches stay as they are. */
function updateMaterial(material: ModelMaterial, { maps, factors, ...rest }: ModelMaterial): void {
  Object.assign(material, rest);
  if (material.factors) Object.assign(material.factors, factors);
  for (const map of material.maps) {
    const { uvTransform, strength } = maps.find(({ role }) => role === map.role) ?? map;
    Object.assign(map.uvTransform, uvTransform);
    (map.strengthNow ??= [0])[0] = strength;
  }
}

/** Plays the channels of a clip that change materials, lights and cameras. */
export class PartPlayer {
  private readonly moving = new Map<ModelPart, Moving>();
  private readonly tracks: { channel: PartChannel; holder: Json; numbers: Float64Array }[];

  constructor(
    channels: PartChannel[],
    private readonly read: ReadPart,
  ) {
    this.tracks = channels.map((channel) => {
      const { part, source, keys, size } = channel;
      if (!this.moving.has(part)) {
        const definition = structuredClone(source.definition);
        this.moving.set(part, { source: { ...source, definition }, now: structuredClone(part) });
      }
      const copy = this.moving.get(part)!.source;
      const holder = keys.slice(0, -1).reduce((json, key) => json[key] as Json, copy.definition as Json);
      return { channel, holder, numbers: new Float64Array(size) };
    });
  }

  /** A part as it is now. For one that the clip changes, that is always the same copy. */
  current<Part extends ModelPart>(part: Part): Part {
    return (this.moving.get(part)?.now as Part | undefined) ?? part;
  }

  seek(time: number): void {
    for (const { channel, holder, numbers } of this.tracks) {
      sampleChannel(numbers, channel, time);
      holder[channel.keys.at(-1)!] = numbers.length > 1 ? [...numbers] : numbers[0];
    }
    for (const { source, now } of this.moving.values()) {
      const part = this.read(source);
      if ('maps' in now) updateMaterial(now, part as ModelMaterial);
      else Object.assign(now, part);
    }
  }
}
