// The X-ray window: one hit, on a turntable of its own, while the match goes on behind it.

import { MathUtils, PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import { button, element, fill } from "../hud/dom";
import type { Catalog } from "../match/catalog";
import type { Hit } from "../match/hits";
import { wheelFactor } from "../play/devices";
import { directionOf } from "../play/rig";
import { release } from "../scene/shapes";
import { settings } from "../settings";
import { Cutaway, LAST_STAGE } from "./cutaway";
import { pinElements } from "./pins";
import { headline, report } from "./report";

const STAGES_PER_S = 1.6;
/** The view is framed for this shape of picture, and draws back in a narrower one. */
const ASPECT = 1.5;
const MIN_FRAMING_M = 4;
const RADIANS_PER_PX = 0.008;

export class XRay {
  private readonly title = element("h2");
  private readonly canvas = element("canvas");
  private readonly pins = element("div.pins");
  private readonly figures = element("aside");
  readonly root = element("section.panel.xray");
  private readonly camera = new PerspectiveCamera(30, 1, 0.1, 1000);
  private readonly center = new Vector3();
  /** Made at the first use, since a second WebGL context is not free. */
  private renderer?: WebGLRenderer;
  private shown?: { scene: Cutaway; showsArmor: boolean; build: () => Cutaway };
  private view = { yaw: 0, pitch: 0, distance: 1, stage: 0 };
  private drawn = "";

  constructor() {
    const again = button("Again", () => (this.view.stage = 0));
    const header = element(
      "header",
      this.title,
      again,
      button("Close", () => this.close()),
    );
    this.root.append(header, element("div.picture", this.canvas, this.pins), this.figures);
    Object.assign(this.root, { hidden: true, ariaLabel: "X-ray" });
    this.camera.up.set(0, 0, 1);
    this.canvas.onpointerdown = ({ pointerId }) => this.canvas.setPointerCapture(pointerId);
    this.canvas.onpointermove = ({ buttons, movementX, movementY }) => {
      if (!buttons) return;
      this.view.yaw -= movementX * RADIANS_PER_PX;
      this.view.pitch = MathUtils.clamp(this.view.pitch - movementY * RADIANS_PER_PX, -1.5, 1.5);
    };
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      this.view.distance = MathUtils.clamp(this.view.distance * wheelFactor(event), 1, 200);
    };
  }

  get isOpen(): boolean {
    return this.shown !== undefined;
  }

  open(hit: Hit, catalog: Catalog): void {
    const { unit } = hit;
    if (!unit) return;
    this.close();
    document.exitPointerLock();
    const model = catalog.models[unit.object];
    const build = (): Cutaway => new Cutaway(hit, unit, model, settings.value.armor);
    const scene = build();
    this.shown = { scene, showsArmor: settings.value.armor, build };
    fill(this.title, ...headline(hit, model.def, catalog));
    fill(this.figures, ...report(hit, model.def));
    this.root.hidden = false;

    // From beside the round's path and a little behind it, where its length shows.
    const { x, y } = scene.heading ?? { x: -1, y: 0 };
    const size = scene.bounds.getSize(new Vector3());
    const distance = Math.max(size.length() * 1.4, size.z * 2.6, MIN_FRAMING_M);
    scene.bounds.getCenter(this.center);
    this.view = { yaw: Math.atan2(y, x) + 1, pitch: -0.45, distance, stage: 0 };
  }

  close(): void {
    if (this.shown) release(this.shown.scene);
    this.shown = undefined;
    this.root.hidden = true;
    this.drawn = "";
  }

  frame(seconds: number): void {
    const { shown, view, camera, canvas } = this;
    if (!shown) return;
    if (shown.showsArmor !== settings.value.armor) {
      release(shown.scene);
      Object.assign(shown, { scene: shown.build(), showsArmor: settings.value.armor });
    }
    view.stage = Math.min(LAST_STAGE, view.stage + seconds * STAGES_PER_S);
    const { clientWidth: width, clientHeight: height } = canvas;
    const picture = JSON.stringify([view, width, height, shown.showsArmor]);
    if (picture === this.drawn) return;
    this.drawn = picture;

    camera.aspect = width / height;
    camera.zoom = Math.min(1, camera.aspect / ASPECT);
    camera.updateProjectionMatrix();
    camera.position
      .copy(this.center)
      .addScaledVector(directionOf(view.yaw, view.pitch), -view.distance);
    camera.lookAt(this.center);
    shown.scene.showStage(view.stage);
    this.renderer ??= new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    this.renderer.render(shown.scene, camera);
    fill(this.pins, ...pinElements(shown.scene.pins, camera, width, height));
  }
}
