import { reportAll } from '../elements/problem-log.js';
import type { GlShader } from '../elements/tags/shader.js';
import { fault, type Fault } from '../problems/fault.js';
import { PRIMITIVES } from '../scene/dirty.js';
import { idOf, shared } from '../scene/identity.js';
import type { SceneNode } from '../scene/node.js';
import { isReserved } from './names.js';
import { differsByInstance } from './per-instance.js';
import { Shader } from './shader.js';
import { StageSource } from './sources.js';
import { Uniforms } from './uniforms.js';
import { codeKeyOf } from './wiring.js';

export const shaderTags = new WeakMap<SceneNode, ShaderTag>();

/** Follows one `<gl-shader>`: its text, its attributes and its faults. */
export class ShaderTag {
  shader?: Shader;
  settings = new Map<string, string>();
  readonly uniforms: Uniforms;
  private readonly stages: StageSource[];
  private readonly edits: MutationObserver;
  /** A tag whose uniforms are set by script, or differ by instance, gets a shader of its own, which new numbers do not change. */
  private isAlone = false;

  constructor(readonly element: GlShader) {
    shaderTags.set(element.node, this);
    this.uniforms = new Uniforms(element);
    this.stages = [new StageSource(element, 'vertex'), new StageSource(element, 'fragment')];
    this.edits = new MutationObserver(() => element.refresh());
    this.edits.observe(element, { attributes: true, childList: true, subtree: true });
    element.addController(this);
    if (document.readyState === 'loading')
      document.addEventListener('readystatechange', () => element.refresh(), { once: true });
  }

  get isEffect(): boolean {
    return this.element.node.values.as === 'effect';
  }

  get isShown(): boolean {
    const { node } = this.element;
    return node.shown && node.count > 0;
  }

  hostUpdated(): void {
    const { element, stages } = this;
    const [vertex, fragment] = stages.map(({ text }) => text);
    const absent = stages.some((stage) => stage.absent);
    const empty = !absent && !vertex && !fragment;
    element.report(
      'code',
      empty && document.readyState !== 'loading' && fault('shader-empty', !!element.textContent?.trim()),
    );
    const before = [this.settings, this.shader];
    this.readSettings();
    const { settings, isEffect } = this;
    const { node, driver } = element;
    if (!driver || absent || empty) return this.adopt();
    const { copyNames } = node;
    this.isAlone ||= [...settings.values()].some((text) => differsByInstance(text, copyNames));
    const authored = { vertex, fragment, settings, isEffect, copyNames };
    const values = this.isAlone ? '' : JSON.stringify([...settings.values()]);
    const key = `${idOf(this.isAlone || isEffect ? node : driver)} ${codeKeyOf(authored)} ${values}`;
    const shader = shared(key, () => new Shader(authored));
    this.adopt(shader);
    if (this.isAlone && (settings !== before[0] || shader !== before[1]))
      this.uniforms.prepare(settings, shader.translation(false).wiring);
  }

  /** Shows these faults in place of the last ones. */
  report(faults: Fault[]): void {
    reportAll(this.element, 'glsl', faults);
  }

  private readSettings(): void {
    const { element } = this;
    const entries = [...element.attributes]
      .filter(({ name }) => !isReserved(name))
      .map(({ name, value }): [string, string] => [name.toLowerCase(), value]);
    if (JSON.stringify(entries) === JSON.stringify([...this.settings])) return;
    this.isAlone ||= !!this.shader;
    this.settings = new Map(entries);
    element.driver?.invalidate();
  }

  private adopt(shader?: Shader): void {
    if (shader === this.shader) return;
    this.shader?.tags.delete(this);
    shader?.tags.add(this);
    this.shader = shader;
    this.report([]);
    if (!shader || shader.tags.size > 1) this.uniforms.clear();
    this.element.node.markDirty(PRIMITIVES);
  }
}
