import { distance } from 'gl-matrix/esm/vec3.js';
import type { GlView } from '../../elements/tags/classroom.js';
import type { CameraRig } from '../../elements/viewport.js';
import { inverse } from '../../math/inverse.js';
import { IDENTITY, mirrors, product } from '../../math/matrices.js';
import { RADIANS } from '../../math/rotation.js';
import { addScaled, clamp, unit } from '../../math/vectors.js';
import { fault } from '../../problems/fault.js';
import type { RenderView } from '../../render/frame.js';
import { cameraAxes, type Camera } from '../../scene/camera.js';
import { resolveCamera } from '../../scene/resolve-camera.js';
import { idOf } from '../../scene/identity.js';
import { shownInOrder } from '../../scene/node.js';
import { MeshNode, ViewNode, type TransformNode } from '../../scene/nodes.js';
import { isSet, numbers, scalar } from '../../scene/read.js';
import { worldMatrix } from '../../scene/transform.js';
import type { CameraValues } from '../../scene/values.js';
import { helpersOf, stagings } from '../../sketch/staging.js';
import { morphChunk } from './morph-chunk.js';
import {
  contentCorners,
  distanceToHoldAll,
  middleOf,
  pointsToHold,
  sideOn,
  type Outline,
} from './outside.js';
import { cutPlane, spaceMatrix, zAxisOf, type Pipeline } from './space.js';

type CameraName = keyof CameraValues;

const POSE: CameraName[] = ['eye', 'target', 'up', 'direction', 'viewMatrix'];
const LENS: CameraName[] = ['projection', 'fov', 'near', 'far', 'frustum', 'projectionMatrix'];
/** A scene's attribute that would overrule one of the view's own is not passed on. */
const OVERRULES = new Map<CameraName, CameraName[]>([
  ['viewMatrix', POSE],
  ['direction', ['target']],
  ['frustum', ['fov', 'projection']],
  ['projectionMatrix', LENS],
]);
/** Seen from outside, near and far planes lie this many times nearer and farther than the target. */
const DEPTH_RANGE = 60;
/** A long lens, whose own perspective is not mistaken for the one on show. */
const OUTSIDE_FOV = 24;

/** The camera of a `<gl-view>`, and the space that it looks into. */
export class ViewCamera implements CameraRig {
  /** How things stood when the view was framed. It holds still while inputs and time move the scene's camera. */
  private framed?: Outline & { key: string; back: number[] };

  constructor(
    private readonly view: GlView,
    private readonly subject: () => TransformNode | undefined,
  ) {}

  private get space(): number | undefined {
    const space = scalar(this.view.node, 'space');
    return space === undefined ? space : clamp(space || 0, 0, 3);
  }

  private get showsFrustum(): boolean {
    return helpersOf(this.view.node).includes('frustum');
  }

  /** Whether it looks at the scene's camera, or into another space, from outside. */
  private get isOutside(): boolean {
    return this.space !== undefined || this.showsFrustum;
  }

  resolve(aspect: number): Camera {
    return this.isOutside ? this.resolveOutside(aspect) : this.resolveLikeScene(aspect);
  }

  private resolveLikeScene(aspect: number): Camera {
    const { node, driver, viewport } = this.view;
    const { cameraState } = viewport;
    // With no place of its own, it goes where the reader takes the scene's camera.
    const follows = !POSE.some((name) => isSet(node, name)) && !cameraState.adjust;
    const state = follows ? { ...cameraState, adjust: driver!.viewport.cameraState.adjust } : cameraState;
    const camera = resolveCamera(this.merge([...POSE, ...LENS]), driver!.scene, aspect, state);
    cameraState.framed = state.framed;
    return camera;
  }

  private resolveOutside(aspect: number): Camera {
    const { node, driver, viewport } = this.view;
    const { cameraState } = viewport;
    const { scene } = driver!;
    const { space } = this;
    const placed = node.values.eye || node.values.viewMatrix;
    // The scene's near and far planes would cut away the very frustum that is looked at.
    const merged = this.merge(
      placed ? ['fov', 'projection', ...(space === undefined ? (['target'] as const) : [])] : [],
    );
    const { values } = merged;
    if (!placed) this.frame(merged, aspect);
    const { eye, target } = resolveCamera(merged, scene, aspect, cameraState);
    const away = distance(eye, target);
    const orthographic = values.projection === 'orthographic';
    if (orthographic || !values.frustum)
      values.near ??= [orthographic ? -away * DEPTH_RANGE : away / DEPTH_RANGE];
    values.far ??= [
      away * DEPTH_RANGE + (orthographic ? 0 : Math.abs(driver!.viewport.cameraNow()!.far) * 2),
    ];
    return resolveCamera(merged, scene, aspect, cameraState);
  }

  /** Puts the morph into a picture's camera. Lighting stays in world space, as the scene's own camera sees it. */
  stage(picture: RenderView): void {
    const { space } = this;
    const outside = picture.camera;
    stagings.delete(picture.viewNode);
    if (!this.isOutside) return this.view.report('subject inverse');
    const pipeline = this.pipeline();
    const inside = pipeline.camera;
    const matrix = spaceMatrix(pipeline, space ?? 1);
    const divided = Math.max(0, (space ?? 1) - 2);
    const cut = divided ? cutPlane(pipeline, divided) : undefined;
    const chunks = space === undefined ? [] : [morphChunk(outside, matrix, cut)];
    const zAxis = zAxisOf(pipeline, space ?? 1);
    stagings.set(picture.viewNode, { inside, outside, matrix, divided, zAxis, cut, chunks });
    if (space === undefined) return;
    const [view, viewProjection] = [outside.view, outside.viewProjection].map((left) =>
      product(left, matrix),
    );
    picture.lightingCamera = inside;
    picture.chunks = chunks;
    picture.camera = {
      ...outside,
      eye: inside.eye,
      target: inside.target,
      view,
      viewProjection,
      mirrored: mirrors(matrix),
    };
  }

  private pipeline(): Pipeline {
    const { view } = this;
    const { scene } = view.driver!;
    const camera = view.driver!.viewport.cameraNow()!;
    const needed = this.space! < 1;
    const subject = this.subject() ?? (needed ? shownInOrder(scene.nodes, MeshNode)[0] : undefined);
    const model = subject?.scene ? worldMatrix(subject).slice() : IDENTITY;
    const flat = !inverse(model);
    view.report('subject inverse', needed && flat && fault('no-object-space'));
    return { model: flat ? IDENTITY : model, camera, leftHanded: scene.leftHanded };
  }

  /** A node with the view's camera attributes, and some of the scene's where those are left out. */
  private merge(names: CameraName[]): ViewNode {
    const { node, driver } = this.view;
    const merged = new ViewNode(Object.getPrototypeOf(node.values));
    const take = (from: ViewNode, name: CameraName): void => {
      if (!isSet(from, name)) return;
      if (name === 'projection') merged.values[name] = from.values[name];
      else merged.values[name] = numbers(from, name)!;
    };
    for (const name of names)
      if (!OVERRULES.get(name)?.some((own) => isSet(node, own))) take(driver!.root, name);
    for (const name of [...POSE, ...LENS]) take(node, name);
    // One that looks around has a place even with no eye.
    const isOwn = isSet(node, 'controls') || !names.includes('eye');
    merged.values.controls = (isOwn ? node : driver!.root).values.controls;
    return merged;
  }

  /** Gives a camera with no eye one outside the scene's. It backs away only if something would leave the picture. */
  private frame(camera: ViewNode, aspect: number): void {
    const { driver, node } = this.view;
    const {
      scene,
      viewport: { box },
      element,
    } = driver!;
    const { values } = camera;
    const space = this.space ?? 1;
    const pipeline = this.pipeline();
    const written = [...POSE, ...LENS].map((name) => element.markup.raw[name]);
    const key = [idOf(scene), scene.layout, box.width / box.height, written, node.values.subject].join();
    if (this.framed?.key !== key)
      this.framed = { key, pipeline, box: contentCorners(scene), back: sideOn(pipeline) };
    const { framed } = this;
    // A subject that moves takes its object space with it.
    const [then, now] = [{ ...framed.pipeline, model: pipeline.model }, pipeline].map((each) =>
      pointsToHold({ pipeline: each, box: framed.box }, space, this.showsFrustum),
    );
    if (!isSet(camera, 'fov')) values.fov = [OUTSIDE_FOV];
    const tangent = Math.tan((scalar(camera, 'fov') * RADIANS) / 2);
    const back = unit(numbers(camera, 'direction')?.map((part) => -part) ?? framed.back);
    const lens = {
      axes: cameraAxes(back, numbers(camera, 'up'), false),
      tangents: [tangent * aspect, tangent],
      orthographic: values.projection === 'orthographic',
    };
    const target = isSet(camera, 'target') ? numbers(camera, 'target') : middleOf(then, lens);
    const margin = helpersOf(node).includes('axes') ? 1.3 : 1.14;
    const away = Math.max(
      distanceToHoldAll(then, target, lens, margin),
      distanceToHoldAll(now, target, lens, 1.02),
    );
    values.eye = addScaled(target, back, away || 3);
    values.target = target;
    values.direction = undefined;
  }
}
