// The kinds of particle.

import type { Puff } from "./particles";

// prettier-ignore
export const PUFFS = {
  flash: { color: [1, 0.85, 0.55], opacity: 1, glow: 0.8, life_s: 0.11, radius_m: [0.9, 1.6], speed_m_s: 2, drag_per_s: 8, rise_m_s: 0 },
  fireball: { color: [1, 0.48, 0.12], opacity: 0.9, glow: 0.35, life_s: 0.6, radius_m: [0.6, 1.6], speed_m_s: 8, drag_per_s: 5, rise_m_s: 2.5 },
  flame: { color: [1, 0.45, 0.1], opacity: 0.85, glow: 0.45, life_s: 0.75, radius_m: [1, 0.45], speed_m_s: 1.6, drag_per_s: 2, rise_m_s: 2.6 },
  spark: { color: [1, 0.8, 0.4], opacity: 1, glow: 0.5, life_s: 0.55, radius_m: [0.11, 0.04], speed_m_s: 13, drag_per_s: 0, rise_m_s: 0 },
  ion: { color: [0.55, 0.85, 1], opacity: 0.9, glow: 0.8, life_s: 0.14, radius_m: [0.5, 1.2], speed_m_s: 3, drag_per_s: 4, rise_m_s: 0 },
  gunSmoke: { color: [0.82, 0.81, 0.78], opacity: 0.4, glow: 0, life_s: 1.8, radius_m: [0.4, 1.7], speed_m_s: 3, drag_per_s: 4, rise_m_s: 0.4 },
  blastSmoke: { color: [0.27, 0.25, 0.23], opacity: 0.6, glow: 0, life_s: 4, radius_m: [0.7, 2.4], speed_m_s: 6, drag_per_s: 3, rise_m_s: 1.1 },
  plume: { color: [0.16, 0.155, 0.15], opacity: 0.33, glow: 0, life_s: 8, radius_m: [0.9, 5.2], speed_m_s: 0.9, drag_per_s: 0.6, rise_m_s: 3 },
  dust: { color: [0.62, 0.55, 0.43], opacity: 0.55, glow: 0, life_s: 2.2, radius_m: [0.5, 1.9], speed_m_s: 4, drag_per_s: 3, rise_m_s: 0.2 },
  trail: { color: [0.66, 0.61, 0.5], opacity: 0.16, glow: 0, life_s: 2.2, radius_m: [0.7, 2.4], speed_m_s: 1.5, drag_per_s: 2, rise_m_s: 0.35 },
  clod: { color: [0.25, 0.21, 0.16], opacity: 1, glow: 0, life_s: 1.3, radius_m: [0.13, 0.1], speed_m_s: 5, drag_per_s: 0, rise_m_s: 0 },
  moonDust: { color: [0.62, 0.62, 0.63], opacity: 0.45, glow: 0, life_s: 2, radius_m: [0.25, 0.9], speed_m_s: 2, drag_per_s: 0, rise_m_s: 0 },
} satisfies Record<string, Puff>;
