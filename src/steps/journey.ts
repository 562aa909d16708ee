import { announceValue } from '../elements/find-input.js';
import type { GlSteps } from '../elements/tags/steps.js';
import type { GlViewer } from '../elements/viewer.js';
import { handlingOf } from '../handling/handling.js';
import { StepCamera, type Placement } from './camera.js';
import type { Dial, Setting } from './dial.js';
import { InputEasing } from './input-easing.js';

/** Takes the cameras and inputs from wherever they are to the state of a step. */
export class Journey {
  private readonly inputs = new InputEasing();
  private camera?: StepCamera;

  constructor(private readonly tag: GlSteps) {}

  /** Turns to another scene or view, or to none. The last gets its own camera back. */
  aim(viewer?: GlViewer): void {
    if (viewer === this.camera?.viewer) return;
    this.inputs.finish();
    this.camera?.show({});
    this.camera = viewer && new StepCamera(viewer);
  }

  start(placement: Placement, settings: Map<Dial, Setting>, seconds: number): void {
    const { tag, camera } = this;
    const viewports = [...(camera?.viewer.driver?.owner.viewports ?? [])].filter(({ driver }) => driver);
    // A picture that has not been seen has nowhere to come from.
    if (viewports.length && !viewports.some(({ started }) => started)) seconds = 0;
    const poses = viewports.map((viewport) => seconds && viewport.cameraNow());
    announceValue(tag);
    camera?.show(placement);
    this.inputs.start(settings, seconds, () => {
      // An automatic camera frames the step's own content, or it would depend on the route.
      for (const viewport of viewports) handlingOf(viewport).reset();
      viewports[0]?.controls.reframe();
      for (const viewport of seconds ? viewports : []) viewport.cameraNow();
    });
    poses.forEach((pose, k) => pose && handlingOf(viewports[k]).glideFrom(pose, seconds));
  }
}
