// Armor that beams have burned away: a scorch, or as an overlay a glow by how much has gone.

import { Color, Matrix4, MeshBasicMaterial, OctahedronGeometry } from "three";
import type { AblatedCell } from "../protocol/rows";
import { Batch } from "./batch";
import { ABLATION_SCALE, colorOn } from "./scales";

const CELL_M = 0.05;
const SCORCH = new Color("#141216");

export class AblationMarks extends Batch {
  constructor() {
    super(new OctahedronGeometry(CELL_M), new MeshBasicMaterial());
  }

  /** `frames` are those of the parts of the cell's unit. */
  mark(frames: Matrix4[], cell: AblatedCell, glowing: boolean): void {
    const frame = new Matrix4().makeTranslation(cell.center).premultiply(frames[cell.part]);
    this.place(frame, glowing ? colorOn(ABLATION_SCALE, cell.depth_mm) : SCORCH);
  }
}
