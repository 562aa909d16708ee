// The Visual tab shows each scene as a locked listing, and saves the markup exactly as it was typed.
window.tinymce.PluginManager.add('glscene', function (editor) {
  /** Group 2 is a whole scene, whatever its `alt` holds, or its steps. The first two choices step over comments and raw text. */
  const SCENE =
    /<!--[^]*?-->|<(script|style|textarea|pre)[\s>][^]*?<\/\1|(<(gl-scene|gl-steps)(?=[\s>])(?:\s+[\w-]+="[^"]*")*[^]*?<\/\3\s*>)/gi;
  const LISTING = /<pre [^>]*data-gl-scene="([\d,]+)"[^]*?<\/pre>/g;

  // Not read back from the listing: an Author could forge one, and an Editor's save would make it live HTML.
  const scenes = new Map();

  function toListing(match, _, scene) {
    if (!scene) return match;
    const key = crypto.getRandomValues(new Uint32Array(4)).join();
    scenes.set(key, scene);
    return `<pre data-gl-scene="${key}" contenteditable="false">${window.tinymce.DOM.encode(scene)}</pre>`;
  }

  function toScenes(event) {
    event.content = event.content.replace(LISTING, (listing, key) => scenes.get(key) ?? listing);
  }

  // These go round WordPress's own handlers, which add and remove paragraphs.
  const FIRST = true;
  editor.on(
    'BeforeSetContent',
    (event) => {
      if (event.format !== 'raw') event.content = event.content.replace(SCENE, toListing);
    },
    FIRST,
  );
  editor.on('SaveContent', toScenes);
  editor.on('GetContent', (event) => {
    if (!event.save && !event.selection && event.format === 'html') toScenes(event);
  });

  // A paragraph that holds only a slider or a view would count as empty, and be cleared.
  editor.on('PreInit', () => {
    for (const tag of Object.keys(editor.schema.getCustomElements())) {
      if (tag.startsWith('gl-')) editor.schema.getNonEmptyElements()[tag] = {};
    }
  });
});
