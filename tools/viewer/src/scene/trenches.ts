// Cuts trenches into the terrain's triangles. Each trench is a convex outline, so cutting by one
// side after another leaves convex pieces, each of which lies at one depth.

import { Box2, Vector2, Vector3 } from "three";
import type { Trench } from "../protocol/content";

const SIDES_PER_END = 5;
const PROBE_M = 1e-3;

export interface Cut {
  /** Counterclockwise. */
  outline: Vector2[];
  bounds: Box2;
  depth: number;
}

/** A convex polygon, counterclockwise as seen from the open air. A wall starts with its foot. */
export interface Face {
  corners: Vector3[];
  kind: "surface" | "floor" | "wall";
}

interface Piece {
  corners: Vector3[];
  depth: number;
}

export function cutOf({ from_m, to_m, width_m, depth_m }: Trench): Cut {
  const heading = Math.atan2(to_m[1] - from_m[1], to_m[0] - from_m[0]);
  const outline = [to_m, from_m].flatMap(([x, y], end) =>
    Array.from({ length: SIDES_PER_END + 1 }, (_, i) => {
      const angle = heading + Math.PI * (end - 0.5 + i / SIDES_PER_END);
      return new Vector2(x + (Math.cos(angle) * width_m) / 2, y + (Math.sin(angle) * width_m) / 2);
    }),
  );
  return { outline, bounds: new Box2().setFromPoints(outline), depth: depth_m };
}

export function boundsOf(corners: Vector3[]): Box2 {
  return new Box2().setFromPoints(corners.map(({ x, y }) => new Vector2(x, y)));
}

/** Positive where the point is on the inner side of that side of the outline. */
function inward({ outline }: Cut, side: number, point: Vector3): number {
  const [a, b] = [outline[side], outline[(side + 1) % outline.length]];
  return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/** The part of a polygon where `measure` is above zero. */
function clip(corners: Vector3[], measure: (point: Vector3) => number): Vector3[] {
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const [a, b] = [measure(from), measure(to)];
    const kept = a > 0 ? [from] : [];
    return a > 0 === b > 0 ? kept : [...kept, from.clone().lerp(to, a / (a - b))];
  });
}

function split(piece: Piece, cut: Cut): Piece[] {
  if (!cut.bounds.intersectsBox(boundsOf(piece.corners))) return [piece];
  const pieces: Piece[] = [];
  let inside = piece.corners;
  for (let side = 0; side < cut.outline.length; side++) {
    const outside = clip(inside, (point) => 1e-9 - inward(cut, side, point));
    inside = clip(inside, (point) => inward(cut, side, point) + 1e-9);
    if (inside.length < 3) return [piece];
    if (outside.length >= 3) pieces.push({ corners: outside, depth: piece.depth });
  }
  return [...pieces, { corners: inside, depth: Math.max(piece.depth, cut.depth) }];
}

export function lowered(point: Vector3, depth: number): Vector3 {
  return point.clone().setZ(point.z - depth);
}

/** A piece has a wall wherever the ground just beyond its edge is higher. */
function wallsOf({ corners, depth }: Piece, cuts: Cut[]): Face[] {
  return corners.flatMap((a, i): Face[] => {
    const b = corners[(i + 1) % corners.length];
    const beyond = new Vector3(b.y - a.y, a.x - b.x, 0).setLength(PROBE_M);
    beyond.add(a.clone().lerp(b, 0.5));
    const around = cuts.filter((cut) => cut.outline.every((_, n) => inward(cut, n, beyond) >= 0));
    const top = Math.max(0, ...around.map((cut) => cut.depth));
    if (top >= depth) return [];
    const wall = [lowered(b, depth), lowered(a, depth), lowered(a, top), lowered(b, top)];
    return [{ corners: wall, kind: "wall" }];
  });
}

export function carve(triangle: Vector3[], cuts: Cut[]): Face[] {
  let pieces: Piece[] = [{ corners: triangle, depth: 0 }];
  for (const cut of cuts) pieces = pieces.flatMap((piece) => split(piece, cut));
  return pieces.flatMap((piece): Face[] => {
    if (!piece.depth) return [{ corners: piece.corners, kind: "surface" }];
    const floor = piece.corners.map((corner) => lowered(corner, piece.depth));
    return [{ corners: floor, kind: "floor" }, ...wallsOf(piece, cuts)];
  });
}
