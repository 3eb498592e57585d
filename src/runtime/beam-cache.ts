/** In place of a distance, for a row that is not among a beam's pieces. */
export const UNSEEN = -1;
const FIRST_CAPACITY = 128;

/**
 * The decoder's keys and values for the pieces written so far. Beams share most of their pieces,
 * so each piece has one row, which stays where it is until no beam holds it.
 */
export class BeamCache {
  /** For each beam, the rows of its pieces in order. */
  private lineages: number[][] = [[]];
  private tables: Float32Array[];
  /** How many rows have been in use. */
  rows = 0;

  constructor(
    tables: number,
    private readonly size: number,
  ) {
    this.tables = Array.from({ length: tables }, () => new Float32Array(FIRST_CAPACITY * size));
  }

  table(index: number): Float32Array {
    return this.tables[index].subarray(0, this.rows * this.size);
  }

  /**
   * Makes the beams that go on from these.
   * For each, it gives how many pieces back each row lies, followed by a row for each beam's new piece.
   */
  branch(parents: readonly number[]): Int32Array {
    this.lineages = parents.map((parent) => [...this.lineages[parent]]);
    const width = this.rows + parents.length;
    const distances = new Int32Array(parents.length * width).fill(UNSEEN);
    this.lineages.forEach((lineage, beam) => {
      lineage.forEach((row, place) => (distances[beam * width + row] = lineage.length - place));
      distances[beam * width + this.rows + beam] = 0;
    });
    return distances;
  }

  /** `fresh` is [tables, beams, size]. */
  append(fresh: Float32Array): void {
    const { size, lineages } = this;
    const held = new Set(lineages.flat());
    let row = -1;
    lineages.forEach((lineage, beam) => {
      do row++;
      while (held.has(row));
      this.reserve(row + 1);
      lineage.push(row);
      this.tables.forEach((table, index) => {
        const from = (index * lineages.length + beam) * size;
        table.set(fresh.subarray(from, from + size), row * size);
      });
    });
  }

  private reserve(rows: number): void {
    this.rows = Math.max(this.rows, rows);
    if (rows * this.size <= this.tables[0].length) return;
    this.tables = this.tables.map((table) => {
      const larger = new Float32Array(2 * table.length);
      larger.set(table);
      return larger;
    });
  }
}
