import type { GlMesh, GlScene, Hit } from '../../src/index.js';
import { byId, make } from '../playground/shared/dom.js';
import { addressOf } from '../playground/shared/files.js';
import { addLabel, removeLabels } from './marks.js';
import type { Opening } from './opening.js';
import { Scrubber } from './scrubber.js';
import { applySettings, offerChoices, resetSettings } from './settings.js';
import { aboutFiles, aboutProblems, type Message } from './wording.js';

/** A page on disk cannot fetch, so samples.js holds these as data: URLs, by name. */
declare const SAMPLES: Record<string, string>;
export const sampleNames = (): string[] => Object.keys(SAMPLES);

function factsOf({ stats }: GlScene, { bounds }: GlMesh): string {
  const counts = (['triangles', 'lines', 'points'] as const)
    .filter((kind) => stats[kind])
    .map((kind) => `${stats[kind].toLocaleString('en')} ${stats[kind] > 1 ? kind : kind.slice(0, -1)}`);
  const size = bounds?.max.map((most, axis) => +(most - bounds.min[axis]).toPrecision(3));
  return counts.join(', ') + (size ? `\n${size.join(' × ')} units` : '');
}

/** A screen reader repeats whatever is put in anew, so equal messages stay. */
function fill(box: HTMLElement, messages: Message[]): void {
  if (box.textContent === messages.map(({ text }) => text).join('')) return;
  box.replaceChildren(...messages.map(({ level, text }) => make('p', { className: level }, text)));
}

/** The scene, and all that the page says about its model. */
export class Display {
  /** None while a sample shows. */
  opening?: Opening;
  private sample = '';
  private scene!: GlScene;
  private mesh!: GlMesh;
  private state: 'loading' | 'shown' | 'failed' = 'loading';
  private notes: Message[] = [];
  private readonly scrubber = new Scrubber();

  constructor() {
    // A problem that ends sends no event, but a frame follows.
    for (const type of ['gl-problem', 'gl-frame'])
      byId('picture').addEventListener(type, () => this.tell(), true);
    byId('picture').addEventListener('gl-frame', () => this.scrubber.show(this.scene.currentTime), true);
    byId('settings').addEventListener('change', ({ target }) => {
      if (target === byId('clips')) this.scene.time = 0;
      if (target === byId('up') || target === byId('labels')) removeLabels(this.scene);
      if (target === byId('up')) this.scene.reframe();
      this.apply();
    });
    byId('picture').addEventListener('gl-camera', () => this.apply(), true);
  }

  /** Starts afresh: a new scene has none of the reader's orbit, pan, zoom or pause. */
  show(model: Opening | string): void {
    this.scene?.remove();
    this.scene = document.createElement('gl-scene') as GlScene;
    Object.assign(this.scene, { controls: true, quiet: true, loading: 'eager' });
    byId('picture').prepend(this.scene);
    resetSettings();
    this.load(model);
  }

  /** Loads a model, or the sample of that name, with the camera and the settings as they are. */
  async load(model: Opening | string): Promise<void> {
    const { scene } = this;
    const opening = typeof model === 'string' ? undefined : model;
    if (typeof model === 'string') this.sample = model;
    const mesh = (this.mesh = document.createElement('gl-mesh') as GlMesh);
    mesh.src = opening?.src ?? SAMPLES[this.sample];
    this.opening = opening;
    this.state = 'loading';
    byId('facts').textContent = 'Loading…';
    mesh.onload = () => mesh === this.mesh && this.settle('shown');
    mesh.onerror = () => void (mesh === this.mesh && this.settle('failed'));
    scene.alt = `The model ${opening?.model.name ?? this.sample}`;
    scene.replaceChildren();
    this.apply();
    this.tell();
    if (opening) await scene.useFiles((url) => this.opening?.find(url) ?? null);
    if (mesh === this.mesh) scene.append(mesh);
  }

  /** Says these beside whatever there is to say of the model. */
  note(notes: Message[]): void {
    this.notes = notes;
    this.tell();
  }

  private readonly pin = (event: MouseEvent): void => {
    addLabel(this.scene, (event as MouseEvent & Hit).point);
    this.apply();
  };

  private settle(state: typeof this.state): void {
    this.state = state;
    // Before a clip is set, so that the size is that of the model at rest.
    byId('facts').textContent = state === 'shown' ? factsOf(this.scene, this.mesh) : '';
    offerChoices(this.mesh);
    this.apply();
    this.tell();
  }

  private apply(): void {
    const { scene, mesh, opening } = this;
    applySettings(scene, mesh, opening ? addressOf(opening.model) : this.sample);
    // A mesh with a listener is picked at every move of the pointer.
    mesh.onclick = byId<HTMLInputElement>('labels').checked ? this.pin : null;
    this.scrubber.follow(scene, mesh);
  }

  private tell(): void {
    const { scene, opening, state } = this;
    const hasFailed = state === 'failed';
    const ofFiles = opening && state !== 'loading' ? aboutFiles(opening, hasFailed) : [];
    const ofModel = [...ofFiles, ...aboutProblems(scene.problems)];
    byId('markup').parentElement!.hidden = hasFailed;
    fill(byId('failure'), hasFailed ? ofModel : []);
    fill(byId('messages'), hasFailed ? this.notes : [...this.notes, ...ofModel]);
  }
}
