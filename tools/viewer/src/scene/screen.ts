// The canvas that fills the window, and the pace of its frames.

import { type Camera, type Scene, WebGLRenderer } from "three";
import { settings } from "../settings";

/** Without a graphics card, drawing flat out would starve the keyboard and the socket. */
const SOFTWARE_FRAME_MS = 100;
const MAX_PIXEL_RATIO = 2;

function rendersInSoftware(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  const info = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? String(probe?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

export class Screen {
  readonly canvas = document.createElement("canvas");
  private readonly inSoftware = rendersInSoftware();
  readonly plain = settings.value.plain ?? this.inSoftware;
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: !this.plain });

  constructor() {
    this.canvas.className = "world";
    this.renderer.shadowMap.enabled = !this.plain;
    addEventListener("resize", () => this.fit());
    this.fit();
  }

  get aspect(): number {
    return innerWidth / innerHeight;
  }

  /** Smoothing is fixed when a canvas is made, so the page starts again. */
  togglePlain(): void {
    settings.set({ plain: !this.plain });
    location.reload();
  }

  animate(frame: (seconds: number) => void): void {
    let last = performance.now();
    const step = (): void => {
      requestAnimationFrame(step);
      const now = performance.now();
      if (this.inSoftware && now - last < SOFTWARE_FRAME_MS) return;
      const seconds = (now - last) / 1000;
      last = now;
      frame(seconds);
    };
    step();
  }

  render(scene: Scene, camera: Camera): void {
    this.renderer.render(scene, camera);
  }

  private fit(): void {
    const ratio = this.plain ? 1 : Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    this.renderer.setDrawingBufferSize(innerWidth, innerHeight, ratio);
  }
}
