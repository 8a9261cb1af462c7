// Armor that beams have burned away: a scorch, or as an overlay a glow by how much has gone.

import { Color, IcosahedronGeometry, MathUtils, Matrix4, MeshBasicMaterial } from "three";
import { aligned, type ObjectDef } from "../protocol/content";
import type { AblatedCell } from "../protocol/rows";
import { Batch } from "./batch";

const CELL_M = 0.05;
const SCORCH = new Color("#141216");
export const ABLATION_SCALE = ["#7a2bff", "#ff3fa4", "#fff3b0"];

function glow(def: ObjectDef, cell: AblatedCell): Color {
  const armor = def.parts[cell.part].armor_mm?.subarray(cell.face * 4, cell.face * 4 + 4);
  const whole_mm = armor ? new Float32Array(aligned(armor))[0] : 0;
  const lost = whole_mm ? MathUtils.clamp(cell.depth_mm / whole_mm, 0, 1) : 1;
  const [from, to] = ABLATION_SCALE.slice(lost < 0.5 ? 0 : 1);
  return new Color(from).lerp(new Color(to), lost < 0.5 ? lost * 2 : lost * 2 - 1);
}

export class AblationMarks extends Batch {
  constructor() {
    super(new IcosahedronGeometry(CELL_M), new MeshBasicMaterial());
  }

  mark(def: ObjectDef, frames: Matrix4[], cell: AblatedCell, glowing: boolean): void {
    const frame = new Matrix4().makeTranslation(cell.center).premultiply(frames[cell.part]);
    this.place(frame, glowing ? glow(def, cell) : SCORCH);
  }
}
