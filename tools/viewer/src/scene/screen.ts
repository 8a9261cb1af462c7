// The canvas that fills the window, and the pace of its frames.

import { type Camera, type Scene, WebGLRenderer } from "three";
import { settings } from "../settings";

/** Without a graphics card, drawing flat out would starve the keyboard, the socket and the server. */
const SOFTWARE_REST_MS = 50;
const MAX_PIXEL_RATIO = 2;

function rendersInSoftware(): boolean {
  const probe = document.createElement("canvas").getContext("webgl2");
  const info = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? String(probe?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

export class Screen {
  readonly canvas = document.createElement("canvas");
  private readonly inSoftware = rendersInSoftware();
  readonly plain = settings.value.plain ?? this.inSoftware;
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: !this.plain });
  private readonly gl = this.renderer.getContext() as WebGL2RenderingContext;
  /** Passed when the last frame has really been drawn. A browser would let many pile up. */
  private fence: WebGLSync | null = null;
  private busyAt = -Infinity;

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
      if (this.isDrawing()) this.busyAt = now;
      if (now - this.busyAt < SOFTWARE_REST_MS) return;
      const seconds = (now - last) / 1000;
      last = now;
      frame(seconds);
    };
    step();
  }

  render(scene: Scene, camera: Camera): void {
    this.renderer.render(scene, camera);
    if (this.inSoftware) this.fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }

  private isDrawing(): boolean {
    const { gl, fence } = this;
    if (!fence) return false;
    if (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED) {
      gl.deleteSync(fence);
      this.fence = null;
    }
    return true;
  }

  private fit(): void {
    const ratio = this.plain ? 1 : Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    this.renderer.setDrawingBufferSize(innerWidth, innerHeight, ratio);
  }
}
