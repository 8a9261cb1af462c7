// The paint of vehicles: mottled, and worn bright along its creases, so that plain plates have shape.

import {
  type BufferGeometry,
  Float32BufferAttribute,
  Line3,
  type Material,
  Triangle,
  Vector3,
} from "three";
import { mottled } from "./noise";

/** Faces that meet at less than 25 degrees make a curve, such as a barrel's, and not a crease. */
const SMOOTH_COS = 0.9;
const NO_CREASE_M = 100;

/** Gives each corner its distance from each crease of its triangle, which `paint` needs. */
export function withCreases(geometry: BufferGeometry, corners: Vector3[]): BufferGeometry {
  const corner = (i: number, step: number): Vector3 => corners[i - (i % 3) + ((i + step) % 3)];
  const key = (from: Vector3, to: Vector3): string => [...from, ...to].join();
  const normalAt = (i: number): Vector3 =>
    Triangle.getNormal(corner(i, 0), corner(i, 1), corner(i, 2), new Vector3());
  // Each edge goes by the corner that it faces. Its twin in the next triangle runs the other way.
  const edges = new Map(corners.map((_, i) => [key(corner(i, 1), corner(i, 2)), i]));
  const distances = new Float32BufferAttribute(corners.length * 3, 3);
  corners.forEach((point, i) => {
    const edge = new Line3(corner(i, 1), corner(i, 2));
    const twin = edges.get(key(edge.end, edge.start));
    const isCrease = twin === undefined || normalAt(twin).dot(normalAt(i)) < SMOOTH_COS;
    const height = edge.closestPointToPoint(point, false, new Vector3()).distanceTo(point);
    for (let other = i - (i % 3), n = 0; n < 3; other++, n++) {
      distances.setComponent(other, i % 3, isCrease ? (other === i ? height : 0) : NO_CREASE_M);
    }
  });
  return geometry.setAttribute("creases", distances);
}

export function paint(): Material {
  return mottled(
    `
      float stain = noise(place * 1.3) + 0.6 * noise(TWIST * place * 4.1) + 0.3 * noise(place * 17.0);
      float gap = min(measure.x, min(measure.y, measure.z));
      float pixel = length(fwidth(place));
      float wear = (1.0 - smoothstep(0.01, 0.035 + pixel, gap)) * 0.05 / (0.05 + pixel);
      float grime = 1.0 - smoothstep(0.0, 0.3, gap);
      diffuseColor.rgb *= 1.0 + 0.3 * stain - 0.16 * grime;
      diffuseColor.rgb += wear * (0.02 + 0.8 * diffuseColor.rgb);`,
    "creases",
  );
}
