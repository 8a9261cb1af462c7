// Houses, trees and rocks: one draw call for each kind.

import { Color, Group, MathUtils, MeshLambertMaterial } from "three";
import type { Catalog, Model } from "../match/catalog";
import { partFrames, poseFrame } from "../match/pose";
import { NONE } from "../protocol/columns";
import { isScenery } from "../protocol/content";
import { Batch } from "./batch";
import { facets } from "./shapes";

function batchOf({ def, corners }: Model, unpainted: Color): Batch {
  const frames = partFrames(def);
  const all = corners.flatMap((part, i) => part.map((at) => at.clone().applyMatrix4(frames[i])));
  const colors = def.parts.flatMap(({ color }, i) =>
    Array<Color>(corners[i].length / 3).fill(color ? new Color(color) : unpainted),
  );
  const geometry = facets(all, (triangle) => colors[triangle]);
  return new Batch(geometry, new MeshLambertMaterial({ vertexColors: true }));
}

export function buildScenery(catalog: Catalog): Group {
  const group = new Group();
  const batches = new Map<number, Batch>();
  catalog.content.placements.forEach(({ object, frame }, index) => {
    const model = catalog.models[object];
    if (!isScenery(model.def)) return;
    const batch = batches.get(object) ?? batchOf(model, catalog.teamColor(NONE));
    if (!batch.parent) group.add(batch);
    batches.set(object, batch);
    // No two trees of a wood are quite the same green.
    const shade = 0.8 + 0.4 * MathUtils.seededRandom(index);
    const warmth = 0.9 + 0.25 * MathUtils.seededRandom();
    batch.place(poseFrame(frame), new Color(shade * warmth, shade, shade));
  });
  return group;
}
