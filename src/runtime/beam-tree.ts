import { UNSEEN } from './beam-cache';

interface Node {
  piece: number;
  parent?: Node;
}

/** Every piece that a beam still holds, once, as a decoder with no cache reads them. */
export interface TreeRows {
  pieces: number[];
  /** For each row, how many pieces back each row lies. */
  distances: Int32Array;
  /** The row of each beam's last piece. */
  ends: number[];
}

/** The pieces written so far. Beams share most of theirs. */
export class BeamTree {
  private ends: Node[] = [];

  /** Makes the beams that go on from these. */
  grow(beams: readonly { last: number; parent: number }[]): TreeRows {
    this.ends = beams.map(({ last, parent }) => ({ piece: last, parent: this.ends.at(parent) }));
    const rows = new Map<Node, number>(this.ends.map((end, row) => [end, row]));
    // A map's iterator goes on to the entries that are added meanwhile.
    for (const { parent } of rows.keys()) if (parent && !rows.has(parent)) rows.set(parent, rows.size);
    const distances = new Int32Array(rows.size ** 2).fill(UNSEEN);
    for (const [node, row] of rows) {
      for (let seen: Node | undefined = node, back = 0; seen; seen = seen.parent) {
        distances[row * rows.size + (rows.get(seen) ?? 0)] = back++;
      }
    }
    return { pieces: Array.from(rows.keys(), ({ piece }) => piece), distances, ends: beams.map((_, row) => row) };
  }
}
