// gl-matrix has types only for its namespaces, and those defeat tree shaking.
declare module 'gl-matrix/esm/mat2d.js' {
  import { mat2d } from 'gl-matrix';
  export = mat2d;
}
declare module 'gl-matrix/esm/mat3.js' {
  import { mat3 } from 'gl-matrix';
  export = mat3;
}
declare module 'gl-matrix/esm/mat4.js' {
  import { mat4 } from 'gl-matrix';
  export = mat4;
}
declare module 'gl-matrix/esm/quat.js' {
  import { quat } from 'gl-matrix';
  export = quat;
}
declare module 'gl-matrix/esm/vec2.js' {
  import { vec2 } from 'gl-matrix';
  export = vec2;
}
declare module 'gl-matrix/esm/vec3.js' {
  import { vec3 } from 'gl-matrix';
  export = vec3;
}
declare module 'gl-matrix/esm/vec4.js' {
  import { vec4 } from 'gl-matrix';
  export = vec4;
}
