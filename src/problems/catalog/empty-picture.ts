const REFRAME = 'remove eye to have the content framed';

/** For each reason: what is the case, and what to do. */
const REASONS = {
  behind: ['The meshes are behind the camera.', `Check eye and target, or ${REFRAME}.`],
  beside: ['The meshes are outside the angle of view.', `Check eye, target and fov, or ${REFRAME}.`],
  near: ['The meshes are nearer than the near plane.', 'Lower near, or leave it out to have it fitted.'],
  far: ['The meshes are beyond the far plane.', 'Raise far, or leave it out to have it fitted.'],
  tiny: [
    'The meshes are smaller than a pixel.',
    'Check their scale, and look for one that lies far from the rest. Or set eye closer.',
  ],
  'no-size': ['The meshes have no size.', 'Look for a 0 in scale, point-size or line-width.'],
  'see-through': ['The meshes are wholly see-through.', 'Raise opacity, or the alpha of color.'],
  'edge-on': [
    'The faces are seen from their edge, or have no area.',
    'Turn the mesh or move eye, and check scale and vertices.',
  ],
  'back-faces': [
    'The faces are turned to the side that is not drawn.',
    'Set side="both", or turn the mesh round.',
  ],
  inside: ['The camera is inside a mesh.', 'Move eye out of it, or set side="both" to see its inside.'],
  unknown: [
    'The meshes leave no mark on the background.',
    'Check eye and target, and what their colours, textures and shaders give.',
  ],
};

export type EmptyReason = keyof typeof REASONS;

/** An automatic camera loses its content only when that changes after it was framed. */
const LOST: EmptyReason[] = ['behind', 'beside'];
const AUTOMATIC_REMEDY =
  'The camera does not follow them: keep their motion within bounds, as with mod(t, 3), set eye and target, or call reframe() after a change.';

export const describeEmpty = (reason: EmptyReason): string => `Nothing is in view. ${REASONS[reason][0]}`;

export const explainEmpty = (reason: EmptyReason, isAutomatic: boolean): string =>
  `${describeEmpty(reason)} ${isAutomatic && LOST.includes(reason) ? AUTOMATIC_REMEDY : REASONS[reason][1]}`;
