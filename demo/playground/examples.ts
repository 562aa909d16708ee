/** By their names in the menu. The first is what a new visitor sees. */
export const EXAMPLES: Record<string, string> = {
  'A turning teapot': `<!-- Change a number, and the picture follows. -->
<gl-scene eye="0 1.1 2.3" controls
    alt="A turning teapot">
  <gl-light position="2 4 3" shadow></gl-light>
  <gl-light type="ambient" intensity="0.25"></gl-light>
  <gl-mesh shape="teapot" color="tomato"
      rotation="0 30*t 0"></gl-mesh>
  <gl-mesh shape="cylinder" color="#dde3ec"
      position="0 -0.29 0" scale="1.5 0.06 1.5">
  </gl-mesh>
</gl-scene>
`,
  'Start small': `<gl-scene controls alt="My scene">
  <gl-mesh shape="cube"></gl-mesh>
</gl-scene>
`,
  'Sliders and inputs': `<gl-scene eye="0 1 3" alt="A ring that you can tilt">
  <gl-mesh shape="torus" scale="size" color="paint"
      rotation="tilt 0 0"></gl-mesh>
</gl-scene>
<gl-slider name="tilt" max="180" value="30"></gl-slider>
<gl-slider name="size" max="2" value="1.5"></gl-slider>
<label>
  paint <input type="color" name="paint" value="#2f9e8f">
</label>
`,
  Textures: `<!-- Drop a picture on this page, and put
     src="its name" in place of a pattern. -->
<gl-scene controls alt="Textured shapes">
  <gl-mesh position="-0.8 0 0" rotation="0 20*t 0">
    <gl-texture pattern="bricks"></gl-texture>
  </gl-mesh>
  <gl-mesh shape="sphere" position="0.8 0 0" scale="1.2">
    <gl-texture pattern="uv"></gl-texture>
  </gl-mesh>
</gl-scene>
`,
  'Many copies': `<!-- i counts the copies, and t is the time. -->
<gl-scene eye="0 9 15" controls background="#10131c"
    alt="A spiral of 400 cubes">
  <gl-mesh count="400" scale="0.36"
      transform="rotateY(137.5*i)
        translate(0.85*sqrt(i) 1.5*sin(sqrt(i)/2 - 2*t) 0)"
      color="hsl(180 + i/2 80% 60%)"></gl-mesh>
</gl-scene>
`,
  'A surface from a formula': `<gl-scene eye="6 6 8" controls alt="Ripples">
  <gl-mesh u="-3 3" v="-3 3" segments="80"
      surface="u height*cos(u*u + v*v - 2*t) v"
      color="hsl(210 + 25*u 75% 60%)"></gl-mesh>
</gl-scene>
<gl-slider name="height" value="0.3"></gl-slider>
`,
  'A graph with axes': `<gl-scene controls alt="The graph of f">
  <gl-axes x="-3 3" y="-3 3">
    <gl-mesh equation="z = f(x, y)"
        show="contours"></gl-mesh>
  </gl-axes>
</gl-scene>
<gl-let name="f(x, y)" value="sin(x)*cos(y)"
    editable></gl-let>
`,
  'A table': `<!-- Drop a CSV file on this page, and put
     data="its name" in place of #trees. -->
<gl-scene controls alt="Trees by their sizes">
  <gl-axes titles="Girth, Age, Height">
    <gl-mesh data="#trees" shape="sphere"
        scale="0.06" position="Girth Age Height"
        color="palette(Kind)"></gl-mesh>
  </gl-axes>
</gl-scene>
<pre id="trees" hidden>
Kind,Girth,Age,Height
Oak,210,90,24
Oak,120,45,17
Pine,140,70,30
Pine,70,25,14
Birch,80,40,19
</pre>
`,
  'Metal and roughness': `<gl-scene eye="0 1 7" controls
    alt="Five golden balls">
  <gl-mesh shape="sphere" count="5" position="1.1*(i-2) 0 0"
      shading="pbr" color="#fc6" metalness="1"
      roughness="rough"></gl-mesh>
</gl-scene>
<gl-slider name="rough" value="0.25"></gl-slider>
`,
  'Your own shader': `<gl-scene eye="0 0 2" controls alt="A striped ball">
  <gl-mesh shape="sphere" rotation="0 0 25">
    <gl-shader stripes="count">
      <script type="x-shader/x-fragment">
        precision mediump float;
        uniform float time, stripes;
        varying vec3 vPosition;
        void main() {
          float wave = sin(vPosition.y * stripes + 2.0 * time);
          vec3 ink = mix(vec3(0.1, 0.2, 0.6), vec3(1.0, 0.7, 0.3),
            smoothstep(-0.2, 0.2, wave));
          gl_FragColor = vec4(ink, 1.0);
        }
      </script>
    </gl-shader>
  </gl-mesh>
</gl-scene>
<gl-slider name="count" max="80" value="40"></gl-slider>
`,
  'The camera from outside': `<div style="display: flex; gap: 1rem">
  <gl-scene id="lens" eye="0 1 4" fov="angle" near="2" far="6"
      background="#10131c" alt="What the camera sees">
    <gl-mesh shape="teapot" color="gold"></gl-mesh>
  </gl-scene>
  <gl-view for="lens" show="frustum" controls
      alt="The camera's view volume"></gl-view>
</div>
<gl-slider name="angle" min="10" max="90" value="30">
</gl-slider>
<gl-matrix for="lens" show="projection"></gl-matrix>
`,
};
