import type { Entry } from './entry.js';

/** By the name of WebXR's error. Chrome calls a refused permission unsupported. */
const XR_FIXES: Record<string, string | undefined> = {
  InvalidStateError: 'Another page or scene is in AR or VR. Leave that first.',
  SecurityError:
    'Allow AR and VR for this site in the browser\'s settings. In an <iframe>, the frame needs allow="xr-spatial-tracking".',
};

const DEVICE_FIXES: Record<string, string> = {
  AR: 'Allow AR and the camera for this site in the browser\'s settings. On Android, install or update "Google Play Services for AR".',
  VR: "Allow VR for this site in the browser's settings, and see that the headset is on and connected.",
};

export const buttons = {
  'button-failed': {
    level: 'error',
    summary: 'The browser refused what one of the `buttons` asked for.',
    explain: (label: string, reason: string) => `"${label}" did not work. ${reason}`,
  },
  'xr-refused': {
    level: 'error',
    summary: 'The browser or the reader refused to start AR or VR.',
    explain: (mode: string, error: string, reason: string) =>
      `${mode} did not start. ${XR_FIXES[error] ?? DEVICE_FIXES[mode]} Then press the button again. (${reason})`,
  },
  'xr-graphics': {
    level: 'error',
    summary: 'The device gave AR or VR no graphics context, or took it away.',
    explain: () =>
      'The device gave no graphics context for AR or VR, or took it away. Close other tabs and apps, and press the button again. If it keeps happening, use a smaller model or fewer effects.',
  },
  'xr-insecure': {
    level: 'warning',
    summary: 'The `ar` and `vr` buttons need https.',
    explain: () =>
      'Browsers have WebXR only on https pages and on localhost, so readers get no button for it. Serve the page over https.',
  },
  'ar-address': {
    level: 'error',
    summary: '`ar-src` is not the address of a file.',
    explain: () =>
      'ar-src must be the address of a USDZ file, such as "chair.usdz". Quick Look opens no data: URL.',
  },
} satisfies Record<string, Entry>;
