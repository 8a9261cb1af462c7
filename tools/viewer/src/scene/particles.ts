// Puffs of smoke, dust and flame. Each one's place follows from its age, in the match's own time,
// so they hang still in a paused replay and need no stepping.

import { MathUtils, Vector3 } from "three";
import type { Triple } from "../protocol/content";
import { NOISE, NOISE_GLSL } from "./noise";
import { Quads } from "./quads";

const MAX_PARTICLES = 6000;

export interface Puff {
  color: Triple;
  opacity: number;
  /** 1 for light, 0 for matter. */
  glow: number;
  life_s: number;
  /** At birth and at death, before scaling. */
  radius_m: [number, number];
  /** In a random direction, before scaling. */
  speed_m_s: number;
  /** How quickly air stops it. With none, it falls instead. */
  drag_per_s: number;
  rise_m_s: number;
}

interface Particle {
  puff: Puff;
  born_s: number;
  life_s: number;
  scale: number;
  seed: number;
  position: Vector3;
  velocity: Vector3;
}

export interface Weather {
  wind: Vector3;
  gravity_m_s2: number;
  haze_per_m: number;
}

export class Particles extends Quads {
  private particles: Particle[] = [];

  constructor(private readonly weather: Weather) {
    super(MAX_PARTICLES, ["center", "tint", "style"], {
      uniforms: { noiseMap: NOISE, haze: { value: weather.haze_per_m } },
      vertexShader: `
        uniform float haze;
        attribute vec4 center, tint, style;
        varying vec4 light;
        varying vec2 corner, look;
        void main() {
          vec4 at = viewMatrix * vec4(center.xyz, 1.0);
          float range = length(at.xyz);
          // Drawn a little nearer than it is, so that the ground does not slice it.
          at.xyz *= 1.0 - min(0.5, 0.6 * center.w / range);
          at.xy += position.xy * center.w;
          float clearing = smoothstep(0.5, 3.0, range / center.w) * exp(-pow(haze * range, 2.0));
          light = vec4(tint.rgb, tint.a * clearing);
          corner = position.xy;
          look = style.xy;
          gl_Position = projectionMatrix * at;
        }`,
      fragmentShader: `${NOISE_GLSL}
        varying vec4 light;
        varying vec2 corner, look;
        void main() {
          vec2 p = corner + look.y * 97.0;
          float lumps = noise(p * 1.7) + 0.5 * noise(TWIST * p * 4.0);
          float body = 1.0 - smoothstep(0.2, 0.8, length(corner) + lumps * 0.3);
          float shade = mix(1.0 + 0.22 * corner.y - 0.25 * lumps, 0.7 + 0.6 * body, look.x);
          gl_FragColor = vec4(light.rgb * shade, 1.0 - look.x) * body * light.a;
        }`,
    });
    this.renderOrder = 1;
  }

  forget(): void {
    this.particles = [];
  }

  /** `push` is a velocity that they share, before scaling. */
  emit(puff: Puff, count: number, at: Vector3, time_s: number, scale = 1, push?: Vector3): void {
    for (let i = 0; i < count && this.particles.length < MAX_PARTICLES; i++) {
      const velocity = new Vector3().randomDirection().multiplyScalar(puff.speed_m_s);
      if (push) velocity.add(push);
      this.particles.push({
        puff,
        born_s: time_s,
        life_s: puff.life_s * MathUtils.randFloat(0.7, 1.3),
        scale: scale * MathUtils.randFloat(0.75, 1.25),
        seed: Math.random(),
        position: at,
        velocity: velocity.multiplyScalar(scale * MathUtils.randFloat(0.3, 1)),
      });
    }
  }

  update(time_s: number): void {
    this.particles = this.particles.filter(({ born_s, life_s }) => time_s < born_s + life_s);
    this.reset();
    // Light goes over matter, so that fire shows through its own smoke.
    for (const glowing of [false, true]) {
      for (const particle of this.particles) {
        if (particle.puff.glow > 0 === glowing) this.draw(particle, time_s - particle.born_s);
      }
    }
  }

  private draw({ puff, life_s, scale, seed, position, velocity }: Particle, age_s: number): void {
    const drag = puff.drag_per_s;
    const coasted_s = drag ? (1 - Math.exp(-drag * age_s)) / drag : age_s;
    const at = position.clone().addScaledVector(velocity, coasted_s);
    if (drag) at.addScaledVector(this.weather.wind, (age_s - coasted_s) / 2);
    at.z += drag ? puff.rise_m_s * age_s : (-this.weather.gravity_m_s2 * age_s * age_s) / 2;
    const spent = age_s / life_s;
    const radius = MathUtils.lerp(...puff.radius_m, Math.sqrt(spent)) * scale;
    const opacity = puff.opacity * (1 - MathUtils.smoothstep(spent, 0.15, 1));
    this.push([at.x, at.y, at.z, radius, ...puff.color, opacity, puff.glow, seed, 0, 0]);
  }
}
