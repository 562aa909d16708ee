import { html } from '../elements/dom.js';
import type { Viewport } from '../elements/viewport.js';
import { fault } from '../problems/fault.js';
import type { Action } from './action.js';
import { immersive } from './immersive.js';

/** The other browsers of iOS open it too, but do not say so. */
const hasQuickLook = (): boolean =>
  html('a').relList.supports('ar') || /(Cri|Edgi|Fxi)OS\//.test(navigator.userAgent);

const fileOf = ({ driver }: Viewport): string | null | undefined => driver?.root.values.arSrc;

/** iOS has no WebXR. It opens its own viewer for a link of this form. */
function openQuickLook(href: string): void {
  const link = Object.assign(html('a', '', html('img')), { rel: 'ar', href });
  // Where authors may not write scripts, this attribute must not run one.
  if (!/^(https?|blob|file):$/.test(link.protocol)) throw fault('ar-address');
  if (link.protocol === 'blob:') link.download = 'model.usdz';
  link.click();
}

export default (): Action => {
  const webXr = immersive('immersive-ar', {
    label: 'View in your room (AR)',
    icon: 'M12 6.5 17 9.3v5.4l-5 2.8-5-2.8V9.3zM7 9.3l5 2.7 5-2.7M12 12v5.5M2 7V2h5M17 2h5v5M22 17v5h-5M7 22H2v-5',
  });
  return {
    ...webXr,
    isOffered: (viewport) => webXr.isOffered!(viewport) || (!!fileOf(viewport) && hasQuickLook()),
    press: (viewport, button) =>
      webXr.isOffered!(viewport) ? webXr.press(viewport, button) : openQuickLook(fileOf(viewport)!),
  };
};
