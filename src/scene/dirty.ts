// What a change makes out of date. Every attribute declares its bits, so that a change costs what it changed.

export const POSITION = 1;
export const ROTATION = 2;
export const SCALE = 4;
export const TRANSFORM = POSITION | ROTATION | SCALE;
/** The numbers of an instance that are not its matrix: colours, opacity, sizes. */
export const MATERIAL_DATA = 8;
/** Geometry, material state or the number of instances. */
export const PRIMITIVES = 16;
/** Only the picture: the value is read while drawing. */
export const REDRAW = 32;
/** A group around the node has changed. */
export const PARENT_MOVED = 64;
/** Which copies there are. Only if they turn out to be others is more made dirty. */
export const COPIES = 128;
/** Which factors a mesh sets. Only if they turn out to be others is it built again. */
export const OWN_FACTORS = 256;
export const EVERYTHING = TRANSFORM | MATERIAL_DATA | PRIMITIVES | REDRAW | COPIES;
