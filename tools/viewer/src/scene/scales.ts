// The colors that stand for millimeters of armor, in the scene and in the legends.

import { Color } from "three";

export type Scale = [millimeters: number, color: Color][];

function scale(stops: Record<number, string>): Scale {
  return Object.entries(stops).map(([mm, color]) => [Number(mm), new Color(color)]);
}

export const ARMOR_SCALE = scale({
  0: "#3b4cc0",
  15: "#2fa7d9",
  30: "#45c47a",
  60: "#f2e04a",
  100: "#f58b2e",
  160: "#d92b3a",
});
export const ABLATION_SCALE = scale({ 0: "#7a2bff", 20: "#ff3fa4", 60: "#fff3b0" });

export function colorOn(stops: Scale, millimeters: number): Color {
  const above = stops.findIndex(([stop]) => stop > millimeters);
  if (above < 0) return stops[stops.length - 1][1];
  const [[low, from], [high, to]] = stops.slice(above - 1);
  return from.clone().lerp(to, (millimeters - low) / (high - low));
}
