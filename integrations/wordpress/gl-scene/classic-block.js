// The block editor puts paragraphs into a classic post before it parses it. They would close a scene early, and
// become part of a shader's code.
window.wp.hooks.addFilter(
  'blocks.getBlockAttributes',
  'gl-scene/classic-block',
  (attributes, { name }, html) => {
    if (name !== 'core/freeform' || typeof html !== 'string') return attributes;
    const SHADER = /<script[^>]*x-shader\/[^]*?<\/script/gi;
    const SCENE = /<(gl-scene|gl-steps)(?=[\s>])(?:\s+[\w-]+="[^"]*")*[^]*?<\/\1\s*>/gi;
    const content = html
      .replace(SHADER, (code) => code.replaceAll('</p>', '\n').replace(/<p>|<br \/>/g, ''))
      .replace(SCENE, (scene) => window.wp.autop.removep(scene));
    return content === html ? attributes : { ...attributes, content };
  },
);
