// The simulation's triangles as geometry.

import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  type Mesh,
  type Object3D,
  type Vector3,
} from "three";
import { aligned, type PartDef } from "../protocol/content";
import { ARMOR_SCALE, colorOn } from "./scales";

const SOLID = new Color("#55585c");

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
  return facets(corners, (triangle) => (armor ? colorOn(ARMOR_SCALE, armor[triangle]) : SOLID));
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
