import type { Subjects } from '../elements/slots.js';
import type { GlShader } from '../elements/tags/shader.js';
import { effectsFor, followEffect } from './effect.js';
import { programFor, shaderFor } from './material.js';
import { ShaderTag } from './tag.js';

export default {
  attach: (element: GlShader) => followEffect(new ShaderTag(element)),
  shaderFor,
  programFor,
  effectsFor,
} satisfies Subjects['customShaders'];
