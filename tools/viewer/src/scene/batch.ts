// Many copies of one shape in one draw call, filled afresh each frame.

import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
} from "three";

export class Batch extends Group {
  private mesh: InstancedMesh;

  constructor(
    private readonly geometry: BufferGeometry,
    private readonly material: Material,
  ) {
    super();
    this.mesh = this.allocate(16);
  }

  reset(): void {
    this.mesh.count = 0;
    this.visible = false;
  }

  place(frame: Matrix4, color: Color): void {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const { mesh } = this;
    mesh.setMatrixAt(mesh.count, frame);
    mesh.setColorAt(mesh.count++, color);
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    this.visible = true;
  }

  private allocate(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.geometry, this.material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(capacity * 3), 3);
    mesh.count = 0;
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = true;
    this.add(mesh);
    return mesh;
  }

  private grow(): void {
    const old = this.mesh;
    this.mesh = this.allocate(old.count * 2);
    this.mesh.instanceMatrix.set(old.instanceMatrix.array);
    this.mesh.instanceColor?.set(old.instanceColor?.array ?? []);
    this.mesh.count = old.count;
    old.removeFromParent().dispose();
  }
}
