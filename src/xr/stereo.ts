import type { SceneDriver } from '../elements/scene-driver.js';
import { subjects } from '../elements/subjects.js';
import { transformPoint, type Matrix } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';
import type { RootNode } from '../scene/nodes.js';
import { Sketch } from '../sketch/sketch.js';
import type { Arrangement } from './arrangement.js';
import { layoutFor, roomCamera, sceneCamera } from './cameras.js';
import { captionSigns } from './captions.js';
import { EyePresenter } from './eye-presenter.js';
import { Labels } from './labels.js';
import { paperOf } from './paper.js';
import type { Pointer } from './pointers.js';
import { originOf, poseOf, turned } from './poses.js';
import { Rays } from './rays.js';
import { drawSigns, PIXELS_PER_RADIAN, type Sign } from './signs.js';

const CLEAR = [0, 0, 0, 0];
const HINT = { font: '16px system-ui, sans-serif', size: 16, color: '#fff', backdrop: '#1c1f26e6' };
/** In metres. It is nearer than the content, which it may cover. */
const HINT_DISTANCE = 0.45;

/** Low in the view, but in a headset not so low that the eyes must strain. */
function hintSign(text: string, head: Matrix, { projectionMatrix }: XRView): Sign {
  const slope = Math.min(0.6, 0.7 / projectionMatrix[5]);
  const middle = transformPoint(head, [0, -slope * HINT_DISTANCE, -HINT_DISTANCE]);
  const pixel = HINT_DISTANCE / PIXELS_PER_RADIAN;
  return {
    face: { ...HINT, text },
    middle,
    across: turned(head, [pixel, 0, 0]),
    up: turned(head, [0, pixel, 0]),
  };
}

/** Draws a scene for each eye of a device, with the text and the pointers that stand in the room. */
export class Stereo {
  readonly presenters: EyePresenter[] = [];
  private readonly paper: number[];
  /** Stands in for the scene's own, whose camera and background are made for the page. */
  private readonly viewNode: RootNode;
  private readonly labels: Labels;
  private readonly rays = new Rays();
  private readonly sketch = new Sketch();

  constructor(
    private readonly driver: SceneDriver,
    private readonly layer: XRWebGLLayer,
    /** Whether the real room is behind the picture. */
    private readonly isSeeThrough: boolean,
  ) {
    this.paper = isSeeThrough ? CLEAR : [...paperOf(driver.element), 1];
    this.viewNode = Object.create(driver.root);
    this.labels = new Labels(driver.scene);
  }

  draw(
    viewer: XRViewerPose,
    state: XRRenderState,
    { placement, hint }: Arrangement,
    pointers: Pointer[],
  ): void {
    const { scene } = this.driver;
    const { layer, presenters } = this;
    const head = poseOf(viewer.transform);
    const layout = layoutFor(scene, placement, head);
    const shared = { ...this.sharedView(), layout, lightingCamera: layout.camera };
    const cameras = viewer.views.map(({ transform, projectionMatrix }) =>
      sceneCamera(scene, placement, poseOf(transform), projectionMatrix),
    );
    const signs = [
      ...captionSigns({ ...shared, ...layout }, placement.matrix),
      ...this.labels.signs(placement.matrix, originOf(head), cameras[0]),
      ...(hint ? [hintSign(hint, head, viewer.views[0])] : []),
    ];
    const pen = this.rays.pen(scene, placement, pointers);

    viewer.views.forEach((eye, k) => {
      const area = layer.getViewport(eye);
      if (!area?.width) return;
      const { width, height } = area;
      const pixelRatio = Math.max(1, (eye.projectionMatrix[5] * height) / 2 / PIXELS_PER_RADIAN);
      const view = { ...shared, camera: cameras[k], width, height, pixelRatio };
      const camera = roomCamera(poseOf(eye.transform), eye.projectionMatrix, state);
      const presenter = (presenters[k] ??= new EyePresenter(layer, this.paper));
      presenter.area = area;
      presenter.drawOver = (gpu) => {
        const frame = { ...view, gpu, camera, lights: [] };
        this.sketch.draw(frame, pen);
        drawSigns(frame, signs);
      };
      presenter.present(view);
    });
  }

  private sharedView(): Omit<RenderView, 'camera' | 'width' | 'height' | 'pixelRatio'> {
    const { scene, root, environment } = this.driver;
    const { viewNode, isSeeThrough } = this;
    const values = Object.assign(
      Object.create(Object.getPrototypeOf(root.values)),
      root.values,
      { near: undefined, far: undefined, projectionMatrix: undefined },
      isSeeThrough && { background: CLEAR },
    );
    return {
      scene,
      viewNode: Object.assign(viewNode, { values }),
      subjects,
      environment: isSeeThrough ? environment && { ...environment, drawSky: undefined } : environment,
      unfogged: isSeeThrough,
      chunks: [],
    };
  }
}
