// Translucent squares that a shader places, all in one draw call and filled afresh each frame.

import {
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";

export class Quads extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private readonly buffer: InstancedInterleavedBuffer;
  /** Only this much of the buffer goes to the graphics card. */
  private readonly filled = { start: 0, count: 0 };

  /**
   * Each quad has one vec4 for each name in `attributes`. The shader gives premultiplied color, so
   * an alpha of 0 adds light and an alpha of 1 covers what is behind.
   */
  constructor(capacity: number, attributes: string[], shader: ShaderMaterialParameters) {
    const blending = { transparent: true, premultipliedAlpha: true, depthWrite: false };
    const sides = { side: DoubleSide, forceSinglePass: true };
    super(new InstancedBufferGeometry(), new ShaderMaterial({ ...blending, ...sides, ...shader }));
    const square = new PlaneGeometry(2, 2);
    this.geometry.setIndex(square.index).setAttribute("position", square.attributes.position);
    const stride = attributes.length * 4;
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
    this.buffer.setUsage(DynamicDrawUsage);
    attributes.forEach((name, i) => {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, i * 4));
    });
    this.frustumCulled = false;
    this.reset();
  }

  reset(): void {
    this.geometry.instanceCount = 0;
  }

  /** Past the capacity a quad is left out. */
  protected push(values: number[]): void {
    if (this.geometry.instanceCount === this.buffer.count) return;
    this.buffer.set(values, this.geometry.instanceCount++ * this.buffer.stride);
    this.filled.count = this.geometry.instanceCount * this.buffer.stride;
    this.buffer.updateRanges[0] = this.filled;
    this.buffer.needsUpdate = true;
  }
}
