import {
  Accessor,
  AnimationChannel,
  AnimationSampler,
  Extension,
  Mesh,
  Node,
  Primitive,
  type Document,
  type Property,
} from '@gltf-transform/core';

/** An extension of our own, which no file has. */
export const QUIET = 'GL_SCENE_quiet';

type PropertyClass<Instance> = new (graph: ReturnType<Document['getGraph']>, name?: string) => Instance;

/** A subclass that does not announce its changes. The document must still hear of its creation. */
function quiet<Instance>(Base: PropertyClass<Instance>): PropertyClass<Instance> {
  return class extends (Base as unknown as PropertyClass<Mesh>) {
    override dispatchEvent(event: Parameters<Property['dispatchEvent']>[0]): this {
      return event.type === 'change' ? this : super.dispatchEvent(event);
    }
  } as unknown as PropertyClass<Instance>;
}

const QuietAccessor = quiet(Accessor);
const QuietPrimitive = quiet(Primitive);
const QuietMesh = quiet(Mesh);
const QuietNode = quiet(Node);
const QuietChannel = quiet(AnimationChannel);
const QuietSampler = quiet(AnimationSampler);

/**
 * Nothing listens for changes here, and announcing them takes a third of the time on a file of many parts. This has
 * the one document that is being read make its most numerous parts from quiet subclasses.
 */
export class QuietParts extends Extension {
  static override readonly EXTENSION_NAME = QUIET;
  override readonly extensionName = QUIET;

  constructor(document: Document) {
    super(document);
    const graph = document.getGraph();
    // An accessor's buffer matters only for writing.
    document.createAccessor = (name) => new QuietAccessor(graph, name);
    document.createPrimitive = () => new QuietPrimitive(graph);
    document.createMesh = (name) => new QuietMesh(graph, name);
    document.createNode = (name) => new QuietNode(graph, name);
    document.createAnimationChannel = (name) => new QuietChannel(graph, name);
    document.createAnimationSampler = (name) => new QuietSampler(graph, name);
  }

  override read(): this {
    return this;
  }

  override write(): this {
    return this;
  }
}
