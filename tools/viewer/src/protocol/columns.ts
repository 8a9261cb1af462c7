// Reads the columns of a row or an event in order, and gives each its meaning.

import { Vector3 } from "three";

/** In place of an index. */
export const NONE = -1;

/** Of a table's row. */
export const MAX_COLUMNS = 1024;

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
    const length = this.number();
    // Zeros at the end of a row are not sent, so a list may be longer than what came.
    if (length > Math.max(this.values.length, MAX_COLUMNS)) {
      throw new Error("a list in a snapshot is too long");
    }
    return Array.from({ length }, read);
  }
}
