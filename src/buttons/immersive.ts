import { loadSubject } from '../elements/subjects.js';
import type { Viewport } from '../elements/viewport.js';
import { fault, isFault } from '../problems/fault.js';
import type { Action, Face } from './action.js';

/** One scene's button for one of WebXR's modes. All but the request for a session loads when it is pressed. */
export function immersive(mode: 'immersive-ar' | 'immersive-vr', face: Face): Action {
  const isAr = mode === 'immersive-ar';
  const name = isAr ? 'AR' : 'VR';
  let isSupported = false;
  /** The session, from the press until it has ended. */
  let request: Promise<XRSession> | undefined;
  /** It may have been refused, or have ended already. */
  const leave = async (): Promise<void> => request?.then((session) => session.end()).catch(() => {});

  function attach({ element }: Viewport): void {
    const ask = async (): Promise<void> => {
      // A frame that is not allowed to use WebXR is refused an answer.
      isSupported = !!(await navigator.xr?.isSessionSupported(mode).catch(() => false));
      element.refresh();
    };
    element.addController({
      hostConnected() {
        navigator.xr?.addEventListener('devicechange', ask);
        void ask();
      },
      hostDisconnected: () => navigator.xr?.removeEventListener('devicechange', ask),
    });
  }

  async function press(viewport: Viewport, button: HTMLButtonElement): Promise<void> {
    if (request) return button.hasAttribute('aria-pressed') ? leave() : undefined;
    // Asked for at once, since the reader's gesture may not outlast a download.
    request = navigator.xr!.requestSession(mode, { optionalFeatures: isAr ? ['hit-test'] : [] });
    let hasEnded = false;
    try {
      const [session, subject] = await Promise.all([
        request.then((session) => {
          session.addEventListener('end', () => (hasEnded = true));
          button.setAttribute('aria-pressed', 'true');
          return session;
        }),
        loadSubject('xr'),
      ]);
      if (viewport.driver) await subject.immerse(viewport.driver, session, isAr);
    } catch (thrown) {
      if (isFault(thrown)) throw thrown;
      const { name: kind, message } = thrown as Error;
      // The reader may leave before it has started, which is no failure.
      if (!hasEnded) throw fault('xr-refused', name, kind, message);
    } finally {
      await leave();
      request = undefined;
      button.removeAttribute('aria-pressed');
    }
  }

  return {
    ...face,
    isOffered: () => isSupported,
    caution: () => !isSecureContext && fault('xr-insecure'),
    attach,
    press,
  };
}
