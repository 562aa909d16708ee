import type { Entry } from './entry.js';

export const liveTextures = {
  'live-source': {
    level: 'error',
    summary: 'The element that a texture names has no picture.',
    explain: (tag: string) =>
      `That is a <${tag}>, which has no picture to use. Name an <img>, <canvas>, <video>, <gl-scene> or <gl-view>.`,
  },
  'live-tainted': {
    level: 'error',
    summary: 'The browser keeps the pixels of a canvas or video secret.',
    explain: (tag: string) =>
      `The browser does not let WebGL read this <${tag}>, because it shows a file from another site or from disk. Serve the page and the file from one site, or add crossorigin to the ${tag === 'canvas' ? 'image drawn on it' : `<${tag}>`} and have the other site send Access-Control-Allow-Origin (CORS).`,
  },
  'live-too-large': {
    level: 'error',
    summary: 'A canvas or video is larger than the device allows.',
    explain: (width: number, height: number, limit: number) =>
      `It is ${width} × ${height}, and this device allows ${limit} a side. Make it smaller.`,
  },
  'first-frame-only': {
    level: 'warning',
    summary: 'The browser cannot play an animated image on a texture.',
    explain: (isSecure: boolean) =>
      `Only the first frame of this animated image shows, since ${isSecure ? 'this browser does not hand out the others' : 'browsers hand out the others only to pages served over HTTPS'}. Use a video, such as MP4 (H.264), which plays everywhere.`,
  },
  'video-stalled': {
    level: 'warning',
    summary: 'A video has sent no picture for a long time.',
    explain: (seconds: number) =>
      `Nothing of the video has arrived for ${seconds} seconds, so the mesh is drawn without it until it does. Check its server. A device that is saving power or data may load no video at all; an image always loads.`,
  },
  'not-a-video': {
    level: 'error',
    summary: 'A video cannot be played.',
    explain: () =>
      'This browser cannot play the video. Check its address, or save it as MP4 (H.264) or WebM.',
  },
} satisfies Record<string, Entry>;
