import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BeamTree } from '../../src/runtime/beam-tree';

/** Each step's parents, before they are brought within the number of beams. */
const searches = fc.array(fc.array(fc.nat(99), { minLength: 1, maxLength: 8 }), { maxLength: 20, size: 'max' });

it('gives each piece that a beam holds one row, which sees only the pieces before it', () => {
  fc.assert(
    fc.property(searches, (steps) => {
      const tree = new BeamTree();
      let [written, count] = [[[]] as number[][], 0];
      for (const draws of steps) {
        const beams = draws.map((draw) => ({ parent: draw % written.length, last: ++count }));
        written = beams.map(({ parent, last }) => [last, ...written[parent]]);
        const { pieces, distances, ends } = tree.grow(beams);
        const seenBy = (row) => {
          const own = [...distances.subarray(row * pieces.length, (row + 1) * pieces.length)];
          return own.filter((distance) => distance >= 0).map((_, back) => pieces[own.indexOf(back)]);
        };
        expect(pieces).toHaveLength(new Set(written.flat()).size);
        expect(ends.map(seenBy)).toEqual(written);
        for (const lineage of written) expect(seenBy(pieces.indexOf(lineage.at(-1)))).toEqual(lineage.slice(-1));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});
