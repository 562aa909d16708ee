import type { GlShader } from '../elements/tags/shader.js';
import type { Program } from '../gl/program.js';
import { fault, type Fault } from '../problems/fault.js';
import type { Frame } from '../render/frame.js';
import { uniformsOf } from '../render/pass.js';
import { REDRAW } from '../scene/dirty.js';
import { numbers } from '../scene/read.js';
import { isReserved } from './names.js';
import { InstanceTable, perInstanceKind, type UniformProperty } from './per-instance.js';
import { sceneTime, sceneValue, type SceneValue } from './scene-values.js';
import { activeUniforms, kindFor, type ActiveUniform } from './uniform-types.js';
import { settingFor, type Wiring } from './wiring.js';

const propertyFor = ({ name }: { name: string }): UniformProperty => `uniform:${name}`;

/** The attributes that name no uniform. One that is declared will do, though the compiler has dropped it as unused. */
function unusedSettings(settings: Map<string, string>, uniforms: { name: string }[]): Fault[] {
  const names = uniforms.map(({ name }) => name.split(/[.[]/)[0]);
  const meant = new Set(['visible', ...names.map((name) => name.toLowerCase())]);
  return [...settings.keys()]
    .filter((attribute) => !meant.has(attribute.replace(/^uniform-|[.[].*/g, '')))
    .map((attribute) => fault('shader-setting', attribute, names));
}

/** Gives a tag's uniforms their values: from its attributes, or else from the scene. */
export class Uniforms {
  /** What is wrong with the names. The tag itself reports bad values. */
  faults: Fault[] = [];
  private sources = new Map<string, SceneValue>();
  private declared = new Set<string>();
  private plannedFor: { settings?: Map<string, string>; wiring?: Wiring } = {};
  private hasPerInstance = false;
  private table?: InstanceTable;

  constructor(private readonly tag: GlShader) {}

  bind(program: Program, frame: Frame, settings: Map<string, string>, wiring: Wiring): void {
    const { gl } = frame.gpu;
    const active = activeUniforms(gl, program);
    // Only the linked program knows the types, with structs and macros worked out.
    if (this.plannedFor.settings !== settings || this.plannedFor.wiring !== wiring)
      this.plan(active, settings, wiring);
    for (const uniform of active)
      if (uniform.size) uniform.upload(this.sources.get(uniform.name)?.(frame) ?? []);
    if (wiring.perInstance.length)
      (this.table ??= new InstanceTable()).bind(
        program,
        frame,
        this.tag.node,
        wiring.perInstance.map(propertyFor),
      );
    if (!program.lacks('matrices', uniformsOf(frame))) return;
    program.set('glsView', frame.camera.view);
    program.set('glsProjection', frame.camera.projection);
    program.set('glsClip', frame.camera.viewProjection);
  }

  /** Reads the formulas that run for each instance ahead of any draw, so that they count toward the scene's limits. */
  prepare(settings: Map<string, string>, wiring: Wiring): void {
    if (!wiring.perInstance.length && !this.hasPerInstance) return;
    this.plan([], settings, wiring);
    // The next draw plans for the rest.
    this.plannedFor.settings = undefined;
  }

  /** Forgets the attributes and the clock, for a tag that has no program. */
  clear(): void {
    if (this.plannedFor.wiring) this.plan([], new Map());
  }

  private plan(active: ActiveUniform[], settings: Map<string, string>, wiring?: Wiring): void {
    const { tag, declared: before } = this;
    const { node } = tag;
    this.plannedFor = { settings, wiring };
    this.hasPerInstance = !!wiring?.perInstance.length;
    this.sources = new Map();
    this.declared = new Set();
    this.faults = [];
    for (const uniform of active) if (uniform.size) this.findSource(uniform, settings);
    for (const variable of wiring?.perInstance ?? []) {
      const { name, type } = variable;
      const attribute = settingFor(settings, name)!;
      const kind = perInstanceKind(kindFor({ type, size: +type.slice(-1) || 1 }));
      this.declared.add(propertyFor(variable));
      tag.markup.declare(propertyFor(variable), attribute, kind, settings.get(attribute));
    }
    for (const property of before)
      if (!this.declared.has(property)) {
        tag.markup.write(tag.markup.declarations.get(property)!, undefined);
        tag.report(`${property} length`);
      }
    node.setTimed('clock', [...this.sources.values()].includes(sceneTime) ? REDRAW : 0);
    this.faults.push(...unusedSettings(settings, [...(wiring?.uniforms ?? []), ...active]));
  }

  private findSource(uniform: ActiveUniform, settings: Map<string, string>): void {
    const { name, type, size, length } = uniform;
    const attribute = settingFor(settings, name);
    const given = !length && size <= 4 && sceneValue(name);
    if (attribute) {
      const property = propertyFor(uniform);
      this.declared.add(property);
      this.tag.markup.declare(property, attribute, kindFor(uniform), settings.get(attribute));
      this.sources.set(name, () => this.read(uniform, property));
    } else if (given) this.sources.set(name, given);
    else this.faults.push(fault('shader-uniform', name, type, isReserved(name), [...settings.keys()]));
  }

  /** The numbers of the attribute that sets a uniform, as they are now. */
  private read({ type, size, length }: ActiveUniform, property: UniformProperty): number[] {
    const list = numbers(this.tag.node, property) ?? [];
    const isRagged = list.length % size > 0;
    if (length)
      this.tag.report(`${property} length`, isRagged && fault('shader-array', type, size, list.length));
    return list;
  }
}
