// Every soldier, in two draw calls.

import { BoxGeometry, Color, Group, IcosahedronGeometry, type Material, Matrix4 } from "three";
import { Batch } from "./batch";
import type { Limb } from "./figure";

export class Soldiers extends Group {
  private readonly boxes: Batch;
  private readonly balls: Batch;

  constructor(material: Material) {
    super();
    this.boxes = new Batch(new BoxGeometry(), material);
    this.balls = new Batch(new IcosahedronGeometry(0.5, 1), material);
    this.add(this.boxes, this.balls);
  }

  reset(): void {
    this.boxes.reset();
    this.balls.reset();
  }

  place(root: Matrix4, limbs: Limb[], colors: Record<Limb["kind"], Color>): void {
    const placed = new Matrix4();
    for (const { kind, frame } of limbs) {
      const batch = kind === "head" || kind === "helmet" ? this.balls : this.boxes;
      batch.place(placed.multiplyMatrices(root, frame), colors[kind]);
    }
  }
}

const SKIN = new Color("#d2a47f");
const GUN = new Color("#26282a");
const DRAB = new Color("#3d4032");

export function uniformOf(team: Color): Record<Limb["kind"], Color> {
  const dark = team.clone().lerp(DRAB, 0.7);
  return { head: SKIN, helmet: dark, torso: team, legs: dark, gun: GUN };
}
