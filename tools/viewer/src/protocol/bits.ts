// The lowest layer of a delta snapshot: numbers in bits.

const MAX_ZEROS = 5;
const MAX_LENGTH = 32;

function unfold(number: number): number {
  return number % 2 ? -(number + 1) / 2 : number / 2;
}

export class Bits {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  number(): number {
    let zeros = 0;
    while (!this.bit()) zeros++;
    const length = zeros > MAX_ZEROS ? Infinity : this.afterOne(zeros) - 1;
    if (length > MAX_LENGTH) throw new Error("a number in a snapshot is too long");
    return length ? this.afterOne(length - 1) : 0;
  }

  signed(): number {
    return unfold(this.number());
  }

  /** A signed number that cannot be zero. */
  change(): number {
    return unfold(this.number() + 1);
  }

  private bit(): number {
    if (this.at >= this.bytes.length * 8) throw new Error("a snapshot is cut short");
    const at = this.at++;
    return (this.bytes[at >> 3] >> (7 - (at & 7))) & 1;
  }

  /** A one followed by the next `count` bits. A shift would make 32 of them negative. */
  private afterOne(count: number): number {
    let value = 1;
    for (let i = 0; i < count; i++) value = value * 2 + this.bit();
    return value;
  }
}
