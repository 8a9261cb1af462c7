// The geometry of one square of terrain, and of the land that runs on from the map's edge.

import {
  Box2,
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Triangle,
  Vector2,
  Vector3,
} from "three";
import type { Catalog } from "../match/catalog";
import { boundsOf, carve, type Cut, lowered } from "./trenches";

const EARTH = new Color("#8f7654");
const DEEP_EARTH = new Color("#4d3e2b");

interface Vertex {
  position: Vector3;
  normal: Vector3;
  color: Color;
}

class Builder {
  readonly vertices: Vertex[] = [];
  readonly indices: number[] = [];

  addPolygon(polygon: Vertex[]): void {
    const first = this.vertices.length;
    this.vertices.push(...polygon);
    for (let i = 2; i < polygon.length; i++) this.indices.push(first, first + i - 1, first + i);
  }

  finish(): BufferGeometry {
    const geometry = new BufferGeometry().setIndex(this.indices);
    for (const name of ["position", "normal", "color"] as const) {
      const attribute = new Float32BufferAttribute(this.vertices.length * 3, 3);
      this.vertices.forEach((vertex, i) => vertex[name].toArray(attribute.array, i * 3));
      geometry.setAttribute(name, attribute);
    }
    return geometry;
  }
}

function vertexAt({ ground, content }: Catalog, column: number, row: number): Vertex {
  const [x, y] = [ground.coordinate(column), ground.coordinate(row)];
  return {
    position: new Vector3(x, y, ground.heightOf(column, row)),
    normal: ground.normalOf(column, row),
    color: new Color(content.grounds[ground.kindOf(column, row)].color),
  };
}

function sunk(vertex: Vertex, depth: number): Vertex {
  return { ...vertex, position: lowered(vertex.position, depth) };
}

function between([a, b, c]: Vertex[], position: Vector3): Vertex {
  const { x, y, z } =
    Triangle.getBarycoord(position, a.position, b.position, c.position, new Vector3()) ??
    new Vector3(1, 0, 0);
  const mix = (p: Vector3, q: Vector3, r: Vector3): Vector3 =>
    p.clone().multiplyScalar(x).addScaledVector(q, y).addScaledVector(r, z);
  const [red, green, blue] = [a, b, c].map(({ color }) => new Vector3().setFromColor(color));
  const color = new Color().setFromVector3(mix(red, green, blue));
  return { position, normal: mix(a.normal, b.normal, c.normal), color };
}

function addTriangle(builder: Builder, indices: number[], cuts: Cut[]): void {
  const vertices = indices.map((index) => builder.vertices[index]);
  const corners = vertices.map((vertex) => vertex.position);
  const bounds = cuts.length ? boundsOf(corners) : undefined;
  const near = cuts.filter((cut) => bounds?.intersectsBox(cut.bounds));
  if (!near.length) {
    builder.indices.push(...indices);
    return;
  }
  for (const { kind, corners: face } of carve(corners, near)) {
    const normal = new Vector3(0, 0, 1);
    if (kind === "wall") Triangle.getNormal(face[0], face[1], face[2], normal);
    const dug = (position: Vector3, i: number): Vertex => {
      return { position, normal, color: kind === "wall" && i >= 2 ? EARTH : DEEP_EARTH };
    };
    builder.addPolygon(face.map(kind === "surface" ? (at) => between(vertices, at) : dug));
  }
  // The pieces do not share all their corners. Ground below them hides the pinholes that leaves.
  const depth = 1 + Math.max(...near.map((cut) => cut.depth));
  builder.addPolygon(vertices.map((vertex) => sunk(vertex, depth)));
}

/** The samples from `first`, `stride` apart, ending exactly at `last`. */
function samples(first: number, last: number, stride: number): number[] {
  const count = Math.ceil((last - first) / stride) + 1;
  return Array.from({ length: count }, (_, i) => Math.min(first + i * stride, last));
}

/** The vertices around a grid, counterclockwise, and the first again. */
function rim(catalog: Catalog, columns: number[], rows: number[]): Vertex[] {
  return [
    ...columns.map((column) => vertexAt(catalog, column, rows[0])),
    ...rows.map((row) => vertexAt(catalog, columns[columns.length - 1], row)),
    ...columns.map((column) => vertexAt(catalog, column, rows[rows.length - 1])).reverse(),
    ...rows.map((row) => vertexAt(catalog, columns[0], row)).reverse(),
  ];
}

function addBand(builder: Builder, inner: Vertex[], outer: Vertex[]): void {
  for (let i = 1; i < inner.length; i++) {
    builder.addPolygon([inner[i], inner[i - 1], outer[i - 1], outer[i]]);
  }
}

export interface Square {
  column: number;
  row: number;
  /** In cells. */
  span: number;
}

export function tileGeometry(
  catalog: Catalog,
  { column, row, span }: Square,
  stride: number,
  cuts: Cut[],
): BufferGeometry {
  const { ground } = catalog;
  const [columns, rows] = [column, row].map((first) =>
    samples(first, Math.min(first + span, ground.cells), stride),
  );
  const corner = (cells: number): Vector2 =>
    new Vector2(ground.coordinate(column + cells), ground.coordinate(row + cells));
  const area = new Box2(corner(0), corner(span));
  const near = cuts.filter((cut) => area.intersectsBox(cut.bounds));

  const builder = new Builder();
  for (const y of rows) builder.vertices.push(...columns.map((x) => vertexAt(catalog, x, y)));
  for (let y = 0; y + 1 < rows.length; y++) {
    for (let x = 0; x + 1 < columns.length; x++) {
      const low = y * columns.length + x;
      const high = low + columns.length + 1;
      addTriangle(builder, [low, low + 1, high], near);
      addTriangle(builder, [low, high, high - 1], near);
    }
  }
  if (stride > 1) {
    // A coarse tile's edge strays from its finer neighbor's. A skirt hides the crack.
    const edge = rim(catalog, columns, rows);
    const hem = edge.map((vertex) => sunk(vertex, stride * ground.cell));
    addBand(builder, edge, hem);
  }
  return builder.finish();
}

/** Darker land from the map's edge out to `reach`, so that the world has a horizon. */
export function outskirtsGeometry(catalog: Catalog, reach: number): BufferGeometry {
  const { cells, size } = catalog.ground;
  const all = samples(0, cells, Math.ceil(cells / 512));
  const edge = rim(catalog, all, all);
  const level = edge.reduce((sum, { position }) => sum + position.z, 0) / edge.length;
  const color = edge[0].color.clone().multiplyScalar(0.8);
  const ring = (scale: number): Vertex[] =>
    edge.map(({ position }) => ({
      position: position.clone().multiplyScalar(scale).setZ(level),
      normal: new Vector3(0, 0, 1),
      color,
    }));
  const builder = new Builder();
  const dimmed = edge.map((vertex) => ({ ...vertex, color }));
  addBand(builder, dimmed, ring(1.3));
  addBand(builder, ring(1.3), ring(1.3 + (2 * reach) / size));
  return builder.finish();
}
