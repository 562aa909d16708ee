import { fault } from '../../problems/fault.js';
import { idOf } from '../../scene/identity.js';
import { isAmbient, type Light } from '../../scene/lights.js';
import type { LightNode } from '../../scene/nodes.js';
import type { Scene } from '../../scene/scene.js';
import type { Frame } from '../frame.js';
import type { ShaderChunk } from '../shader-chunk.js';
import type { ShadowPass } from '../slots.js';
import { Bodies } from './bodies.js';
import { liveState } from './casters.js';
import { coverageOf, type Coverage } from './coverage.js';
import { DepthMaps } from './depth-maps.js';
import { layOut } from './layout.js';
import { bindLayout, receiverCode } from './lookup.js';

const MAX_SHADOWS = 4;

/** What has been worked out for one version of a scene's meshes. */
interface Survey {
  version: number;
  bodies: Bodies;
  /** For each instance of a light. */
  coverages: WeakMap<LightNode, { state: string; coverage?: Coverage }[]>;
}

const surveys = new WeakMap<Scene, Survey>();

function shadowLights({ scene, lights }: Frame): Light[] {
  const asking = lights.filter((light) => light.node?.values.shadow && !isAmbient(light));
  const excess = asking.splice(MAX_SHADOWS).map((light) => light.node);
  for (const node of scene.lights) {
    const { shadow, type } = node.values;
    const wrong = excess.includes(node)
      ? fault('limit', MAX_SHADOWS, 'lights with shadows')
      : shadow && isAmbient(node.values) && fault('shadowless-light', type);
    scene.report(node, 'shadow use', wrong);
  }
  return asking;
}

function cover(scene: Scene, light: Light): Coverage | [] {
  const version = scene.meshVersion;
  let survey = surveys.get(scene);
  if (survey?.version !== version)
    surveys.set(scene, (survey = { version, bodies: new Bodies(scene), coverages: new WeakMap() }));
  const state = [light.type, light.position, light.direction, light.cone].join();
  const instances = survey.coverages.get(light.node!) ?? [];
  let known = instances[light.instance!];
  if (known?.state !== state) {
    known = { state, coverage: coverageOf(light, survey.bodies.castersFor(light), scene.leftHanded) };
    instances[light.instance!] = known;
    survey.coverages.set(light.node!, instances);
  }
  return known.coverage ? { ...known.coverage, light } : [];
}

function draw(frame: Frame): ShaderChunk | undefined {
  const { gpu, scene } = frame;
  const asking = shadowLights(frame);
  if (!asking.length) surveys.delete(scene);
  const coverages = asking.flatMap((light) => cover(scene, light));
  if (!coverages.length) return;
  const { size, layers, lights } = layOut({ ...frame, ...frame.layout }, coverages);
  const depths = gpu.use(
    `shadows ${idOf(frame.viewNode)} ${size} ${layers}`,
    () => new DepthMaps(gpu, size, layers),
  );
  const state = `${idOf(surveys.get(scene)!)} ${liveState(frame)}`;
  for (const { coverage, maps, closeUp } of lights)
    for (const map of closeUp ? [...maps, closeUp] : maps) depths.update(frame, map, coverage.idle, state);
  return {
    ...receiverCode(lights, frame.lights),
    bindPass(program, now) {
      if (program.uniforms.has('uShadows')) bindLayout(program, lights, size, now);
    },
    // Programs share texture units, so another one may have used this unit since.
    bindDraw: (program) => program.setTexture('uShadows', depths.texture, null, gpu.gl.TEXTURE_2D_ARRAY),
  };
}

export default { draw } satisfies ShadowPass;
