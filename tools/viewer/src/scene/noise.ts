// A small tiling texture of random values. Filtered and summed at several scales, it gives ground,
// clouds and smoke their grain for less than computing noise in a shader would cost.

import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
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
