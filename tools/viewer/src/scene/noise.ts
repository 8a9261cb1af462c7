// A small tiling texture of random values. Filtered and summed at several scales, it gives ground,
// clouds and smoke their grain for less than computing noise in a shader would cost.

import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Material,
  MathUtils,
  MeshLambertMaterial,
  RepeatWrapping,
} from "three";

const SIZE = 128;

function makeNoise(): DataTexture {
  MathUtils.seededRandom(1);
  const texels = Uint8Array.from({ length: SIZE * SIZE * 4 }, () => MathUtils.seededRandom() * 256);
  const texture = new DataTexture(texels, SIZE, SIZE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

export const NOISE = { value: makeNoise() };

/** `noise(p)` is from -0.5 to 0.5, with one bump to a unit of `p`. It needs NOISE as `noiseMap`. */
export const NOISE_GLSL = `
  uniform sampler2D noiseMap;
  float noise(vec2 p) { return texture2D(noiseMap, p / ${SIZE}.0).r - 0.5; }
  const mat2 TWIST = mat2(0.8, 0.6, -0.6, 0.8);
`;

/**
 * A matte material whose `diffuseColor` the GLSL may change. It has `noise`, a flat `place` on the
 * surface in meters, and as `measure` the geometry's vec3 of the name given.
 */
export function mottled(glsl: string, attribute?: string): Material {
  const material = new MeshLambertMaterial({ vertexColors: true });
  const shared = "varying vec2 place; varying vec3 measure;\n";
  const [declare, pass] = attribute
    ? [`attribute vec3 ${attribute};`, `measure = ${attribute};`]
    : ["", ""];
  material.customProgramCacheKey = () => glsl;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.noiseMap = NOISE;
    shader.vertexShader = `${declare}${shared}${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&\nplace = position.xy + position.z * 0.7;${pass}`,
    );
    shader.fragmentShader = `${shared}${NOISE_GLSL}${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&\n${glsl}`,
    );
  };
  return material;
}
