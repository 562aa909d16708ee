import type { ShaderChunk } from './shader-chunk.js';
import type { PassTraits, SurfaceTraits } from './traits.js';

/**
 * Where a two-sided surface folds out of sight, its hidden side is as deep as the visible one, and wins some samples
 * of the outline: many in SwiftShader, which tests their depth at a mirrored place. Unlit, those are dark specks.
 * That side is concave and within a pixel or two of edge-on, so whatever is like that turns toward the light.
 */
export function foldChunk(
  { showsBack, mayCurve, lit }: SurfaceTraits,
  { lights }: PassTraits,
): ShaderChunk | false {
  const key = lights.findIndex((kind) => kind !== 'ambient');
  return (
    showsBack &&
    mayCurve &&
    lit &&
    key >= 0 && {
      surface: /* glsl */ `{
        vec3 sight = normalize(uViewer.xyz - vPosition * uViewer.w) * sign(dot(n, vNormal));
        vec2 turn = sight * mat2x3(dFdx(vNormal), dFdy(vNormal));
        bool concave = dot(turn, vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z))) > 0.;
        if (concave && dot(sight, vNormal) < min(2. * length(turn), .4) && dot(n, uLights[${key}][2].xyz) < 0.) {
          outward = n = -n;
          behind = !behind;
        }
      }`,
    }
  );
}
