// Lines with a width in meters, which stay visible however far away: tracers, beams and traces.

import { Vector2, type Vector3, type WebGLRenderer } from "three";
import type { Triple } from "../protocol/content";
import { Quads } from "./quads";

const MAX_STREAKS = 8192;

export interface StreakStyle {
  /** Red, green and blue as they go to the screen. */
  color: Triple;
  width_m: number;
  /** The least width on the screen. */
  pixels: number;
  /** How bright its start is beside its end. */
  tail: number;
}

export class Streaks extends Quads {
  constructor() {
    super(MAX_STREAKS, ["start", "end", "tint", "shape"], {
      uniforms: { screen: { value: new Vector2() } },
      vertexShader: `
        uniform vec2 screen;
        attribute vec4 start, end, tint, shape;
        varying vec4 light;
        varying float across;
        void main() {
          vec3 a = (viewMatrix * vec4(start.xyz, 1.0)).xyz, b = (viewMatrix * vec4(end.xyz, 1.0)).xyz;
          vec3 at = position.x < 0.0 ? a : b;
          float pixel = 2.0 * abs(at.z) / (projectionMatrix[1][1] * screen.y);
          at += normalize(cross(b - a, at)) * position.y * max(shape.x, shape.y * pixel);
          light = vec4(tint.rgb, tint.a * (position.x < 0.0 ? shape.z : 1.0));
          across = position.y;
          gl_Position = projectionMatrix * vec4(at, 1.0);
        }`,
      fragmentShader: `
        varying vec4 light;
        varying float across;
        void main() {
          float cover = light.a * (1.0 - smoothstep(0.15, 1.0, abs(across)));
          gl_FragColor = vec4(light.rgb, 0.85) * cover;
        }`,
    });
    this.renderOrder = 2;
  }

  override onBeforeRender(renderer: WebGLRenderer): void {
    renderer.getSize(this.material.uniforms.screen.value as Vector2);
  }

  draw(from: Vector3, to: Vector3, style: StreakStyle, strength = 1): void {
    const { color, width_m, pixels, tail } = style;
    this.push([...from, 0, ...to, 0, ...color, strength, width_m, pixels, tail, 0]);
  }
}
