import type { Entry } from './entry.js';
import { fileAt } from './phrases.js';

const HDR_CAUSES = {
  header: 'has no line that gives its size, such as "-Y 512 +X 1024"',
  layout: 'is stored by columns or in XYZ colours, where rows of RGB were expected',
  short: 'ends before its last row, so it was probably cut off while it was downloaded or copied',
  damaged: 'has a damaged row',
};

export const looks = {
  'bad-fog': {
    level: 'error',
    summary: '`fog` is not a colour and two distances.',
    explain: () =>
      'Fog needs a colour, the distance from the eye at which it starts, and the distance at which it hides everything. Write all three, as in fog="white 5 20".',
  },
  'fog-order': {
    level: 'warning',
    summary: '`fog` ends before it starts.',
    explain: () =>
      'The fog ends before it starts, so it hides everything past its start. Put the smaller distance first, as in fog="white 5 20".',
  },
  'environment-count': {
    level: 'error',
    summary: 'An environment has neither one image nor six.',
    explain: (count: number) =>
      `This names ${count} images. Give one panorama, or six faces in the order right, left, top, bottom, front, back (often called px nx py ny pz nz).`,
  },
  'environment-faces': {
    level: 'error',
    summary: 'The six faces of an environment are not squares of one size.',
    explain: (url: string, width: number, height: number, side: number) =>
      `${fileAt(url)} is ${width} × ${height} pixels, where ${side} × ${side} was expected. The six faces must be squares of one size; resize it.`,
  },
  'environment-shape': {
    level: 'warning',
    summary: 'An environment image has the shape of a photograph or an unfolded cube.',
    explain: (width: number, height: number) =>
      `The image is ${width} × ${height} pixels, but a panorama is twice as wide as it is high, so it will look distorted. Use an equirectangular panorama, or cut an unfolded cube into six images.`,
  },
  'environment-format': {
    level: 'error',
    summary: 'An environment is in a format that is not read.',
    explain: (url: string) =>
      `${fileAt(url)} is in a format that gl-scene does not read as an environment. Download or export it as Radiance .hdr, JPEG or PNG.`,
  },
  'bad-hdr': {
    level: 'error',
    summary: 'A Radiance `.hdr` file cannot be read.',
    explain: (url: string, cause: keyof typeof HDR_CAUSES) =>
      `${fileAt(url)} ${HDR_CAUSES[cause]}. Download it again, or export it anew as Radiance HDR (RGBE).`,
  },
  'hdr-too-large': {
    level: 'error',
    summary: 'An `.hdr` file has more pixels than the limit.',
    explain: (url: string, width: number, height: number) =>
      `${fileAt(url)} is ${width} × ${height} pixels, which is past the limit of 16,384 × 8,192. Use a smaller version; 2,048 × 1,024 is plenty for lighting.`,
  },
  'shadowless-light': {
    level: 'warning',
    summary: 'An ambient or hemisphere light has `shadow`.',
    explain: (type: string) =>
      `The light of type="${type}" comes from all around, so it casts no shadow. Put shadow on a directional, spot or point light.`,
  },
} satisfies Record<string, Entry>;
