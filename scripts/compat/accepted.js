/**
 * Uses of features that some of the oldest browsers lack, and that were read and found safe. Each row has MDN's names
 * for the features, the files in which they may stand, and why. Whatever a source file may use, the builds may too.
 */
export const ACCEPTED = [
  [/Trusted|trustedTypes/, /runtime\/|dist\//, 'Tested for, by the loader, Lit and DOMPurify.'],
  [/OffscreenCanvas/, /src\/stage\//, 'Only where `handsOverBitmaps` says so.'],
  [
    /adoptedStyleSheets|CSSStyleSheet/,
    /elements\/dom|labels\/own-rule/,
    'Tested for, with a `<style>` in its place.',
  ],
  [/FileSystemFileHandle/, /chosen-files/, 'Only a browser that has handles gives one.'],
  [
    /Image(Decoder|Track)|VideoFrame/,
    /live-textures\/animated-image/,
    'Tested for, with a warning in its place.',
  ],
  [/[Ff]ullscreen/, /(buttons\/|is-)fullscreen/, 'Tested for, with the prefixed names in its place.'],
  [
    /XR|VRDisplay|Navigator\.xr/,
    /src\/xr\/|buttons\/immersive/,
    'Tested for, and without it there is no button.',
  ],
  [/ToggleEvent/, /messages\/notice/, 'Only a browser that has popovers sends the event.'],
  [/imageSmoothingQuality|resizeQuality|playsInline/, /src\//, 'A hint, which the others ignore.'],
  [/letterSpacing/, /export\/marks\/canvas/, 'Without it, spaced letters are saved closer together.'],
  [/properties\.translate/, /labels\/styles/, 'An `@supports` rule stands in.'],
  [
    /preventScroll|focusVisible|contextmenu|tap-highlight|touch-callout/,
    /src\/handles\//,
    'A nicety of focus or touch.',
  ],
  [/print-color-adjust|user-select/, /src\//, 'The prefixed property stands beside it.'],
  [/cursor|resize|forced-color-adjust/, /./, 'It means nothing on a device that lacks it.'],
  [
    /math-style|font-family\.math/,
    /./,
    'The default is as good, and an `@supports` rule stands in for MathML.',
  ],
  [/text-wrap|text-indent|break-after|align-content|selectors\.has/, /demo\/\w+\.css/, 'A nicety of layout.'],
  [/VideoEncoder/, /export\/video\/codecs/, 'Tested for. Without it no video is offered.'],
  [
    /Encoded(Video|Audio)Chunk|AudioData|VideoColorSpace|dequeue_event/,
    /gl-scene\.full/,
    'Mediabunny runs only where there is a VideoEncoder, and is given no sound.',
  ],
  [
    /SuppressedError|Symbol\.(asyncD|d)ispose|maxByteLength|transferToFixedLength/,
    /gl-scene\.full/,
    'Tested for, by Mediabunny.',
  ],
  [/overscroll-behavior/, /export\/menu/, 'A nicety of scrolling.'],
  [/captureStackTrace|fromBase64|Float16/, /dist\//, 'Tested for, by fflate, js-base64 and glTF-Transform.'],
  [
    /EditContext|IdleCallback|Segmenter|scrollend|preventScroll|Error\.isError|TouchEvent/,
    /playground\.js/,
    'CodeMirror tests for these, does without them, or has a name of its own that is spelt the same.',
  ],
];
