// Reads the columns of a row or an event in order, and gives each its meaning.

import { Vector3 } from "three";

/** In place of an index. */
export const NONE = -1;

export class Columns {
  private at = 0;

  constructor(private readonly values: readonly number[]) {}

  /** Columns past the end are 0. */
  number(scale = 1): number {
    return (this.values.at(this.at++) ?? 0) / scale;
  }

  index(): number {
    return this.number() - 1;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** A word from a later release reads as the first. */
  word<Word>(words: readonly Word[]): Word {
    return words[this.number()] ?? words[0];
  }

  vector(scale: number): Vector3 {
    return new Vector3(this.number(scale), this.number(scale), this.number(scale));
  }

  /** A count, and then that many items. */
  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.number() }, read);
  }
}
