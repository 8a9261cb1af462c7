// The simulation's triangles as geometry, and the scale of colors for armor.

import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  type Mesh,
  type Object3D,
  type Vector3,
} from "three";
import { aligned, type PartDef } from "../protocol/content";

/** Thickness in millimeters, and its color. */
export const ARMOR_SCALE: [number, string][] = [
  [0, "#3b4cc0"],
  [15, "#2fa7d9"],
  [30, "#45c47a"],
  [60, "#f2e04a"],
  [100, "#f58b2e"],
  [160, "#d92b3a"],
];
const SOLID = new Color("#55585c");

function armorColor(thickness_mm: number): Color {
  const above = ARMOR_SCALE.findIndex(([stop]) => stop > thickness_mm);
  if (above < 0) return new Color(ARMOR_SCALE[ARMOR_SCALE.length - 1][1]);
  const [[low, from], [high, to]] = ARMOR_SCALE.slice(above - 1);
  return new Color(from).lerp(new Color(to), (thickness_mm - low) / (high - low));
}

/** Flat-shaded, with a color for each triangle. */
export function facets(corners: Vector3[], colorOf: (triangle: number) => Color): BufferGeometry {
  const geometry = new BufferGeometry().setFromPoints(corners);
  const colors = corners.flatMap((_, i) => colorOf(Math.floor(i / 3)).toArray());
  geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  return geometry;
}

export function armorFacets(part: PartDef, corners: Vector3[]): BufferGeometry {
  const armor = part.armor_mm && new Float32Array(aligned(part.armor_mm));
  return facets(corners, (triangle) => (armor ? armorColor(armor[triangle]) : SOLID));
}

/** Frees what the graphics card holds for everything under `root`. */
export function release(root: Object3D): void {
  root.traverse((object) => {
    const { geometry, material } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material ?? []].flat()) each.dispose();
    if ("dispose" in object) (object as { dispose(): void }).dispose();
  });
}
