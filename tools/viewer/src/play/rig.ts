// The camera. Every view is an orbit about a focus; a gun sight is one of no distance.

import { MathUtils, PerspectiveCamera, Ray, Vector3 } from "three";
import type { Catalog } from "../match/catalog";
import { HORIZON_M } from "../scene/sky";
import type { Viewpoint } from "../scene/world";

const FIELD_DEG = 50;
const RADIANS_PER_PX = 0.003;
const MAX_PITCH = 1.5;
const CLEARANCE_M = 0.4;

export function directionOf(yaw: number, pitch: number): Vector3 {
  const level = Math.cos(pitch);
  return new Vector3(Math.cos(yaw) * level, Math.sin(yaw) * level, Math.sin(pitch));
}

export class Rig {
  readonly camera = new PerspectiveCamera(FIELD_DEG, 1, 1, 2 * HORIZON_M);
  readonly viewpoint: Viewpoint = { eye: this.camera.position, focus: new Vector3() };
  yaw = 0;
  pitch = -0.25;

  constructor(private readonly catalog: Catalog) {
    this.camera.up.set(0, 0, 1);
  }

  get direction(): Vector3 {
    return directionOf(this.yaw, this.pitch);
  }

  turn(dx_px: number, dy_px: number): void {
    const step = RADIANS_PER_PX / this.camera.zoom;
    this.yaw -= dx_px * step;
    this.pitch = MathUtils.clamp(this.pitch - dy_px * step, -MAX_PITCH, MAX_PITCH);
  }

  face({ x, y, z }: Vector3): void {
    this.yaw = Math.atan2(y, x);
    this.pitch = Math.atan2(z, Math.hypot(x, y));
  }

  /** A level vector on the world's axes, from one on the camera's. */
  level(forward: number, right: number): Vector3 {
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    return new Vector3(forward * cos + right * sin, forward * sin - right * cos, 0).normalize();
  }

  orbit(focus: Vector3, distance: number): void {
    const eye = focus.clone().addScaledVector(this.direction, -distance);
    const { ground } = this.catalog;
    if (ground.isUnder(eye.clone().setZ(eye.z - CLEARANCE_M))) {
      eye.z = ground.surface(eye.x, eye.y) + CLEARANCE_M;
    }
    this.place(eye, 1, MathUtils.clamp(distance / 30, 0.15, 10));
    this.viewpoint.focus.copy(focus);
    this.viewpoint.inside = undefined;
  }

  sight(eye: Vector3, magnification: number, inside: number): void {
    this.place(eye, magnification, 0.3);
    this.viewpoint.focus.copy(eye).addScaledVector(this.direction, 30 * magnification);
    this.viewpoint.inside = inside;
  }

  /** Through a point of the window, from -1 to 1 across it. */
  ray(x: number, y: number): Ray {
    const { position } = this.camera;
    const toward = new Vector3(x, y, 0.5).unproject(this.camera).sub(position);
    return new Ray(position.clone(), toward.normalize());
  }

  private place(eye: Vector3, zoom: number, near: number): void {
    const { camera } = this;
    Object.assign(camera, { zoom, near });
    camera.position.copy(eye);
    camera.lookAt(eye.clone().add(this.direction));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
