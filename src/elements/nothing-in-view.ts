import { MATERIAL_DATA, ROTATION } from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { LightNode, MeshNode } from '../scene/nodes.js';
import type { Viewport } from './viewport.js';

const staysPut = (node: SceneNode): boolean =>
  node instanceof LightNode || (node instanceof MeshNode && !(node.timed & ~(ROTATION | MATERIAL_DATA)));

/** Whether a picture that missed every mesh will go on doing so: neither the reader, an input nor time moves them. */
export const staysOutOfView = ({ driver, cameraState }: Viewport): boolean =>
  !cameraState.adjust && !driver!.owner.inputs?.users.size && [...driver!.scene.timed].every(staysPut);
