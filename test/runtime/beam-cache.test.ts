import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BeamCache } from '../../src/runtime/beam-cache';

/** Each step's parents, before they are brought within the number of beams. */
const searches = fc.array(fc.array(fc.nat(99), { minLength: 1, maxLength: 14 }), { maxLength: 40, size: 'max' });

it('shows each beam its own pieces at their distances, and no others', () => {
  fc.assert(
    fc.property(searches, (steps) => {
      const cache = new BeamCache(2, 1);
      let [written, pieces] = [[[]] as number[][], 0];
      for (const draws of steps) {
        const parents = draws.map((draw) => draw % written.length);
        const distances = cache.branch(parents);
        const width = cache.rows + parents.length;
        parents.forEach((parent, beam) => {
          const own = [...distances.subarray(beam * width, (beam + 1) * width)];
          const seen = written[parent].map((_, place) => own.indexOf(written[parent].length - place));
          expect(seen.map((row) => cache.table(0)[row])).toEqual(written[parent]);
          expect(seen.map((row) => -cache.table(1)[row])).toEqual(written[parent]);
          expect(own.indexOf(0)).toBe(cache.rows + beam);
          expect(own.filter((distance) => distance >= 0)).toHaveLength(seen.length + 1);
        });
        const fresh = parents.map(() => ++pieces);
        cache.append(Float32Array.of(...fresh, ...fresh.map((piece) => -piece)));
        written = parents.map((parent, beam) => [...written[parent], fresh[beam]]);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

it('keeps its rows when it grows, and uses those of ended beams again', () => {
  const cache = new BeamCache(1, 1);
  const step = (parents: number[], piece: number) => {
    cache.branch(parents);
    cache.append(new Float32Array(parents.length).fill(piece));
  };
  step([0, 0], 1);
  for (let piece = 2; piece <= 100; piece++) step([0, 1], piece);
  expect([...cache.table(0).subarray(0, 4)]).toEqual([1, 1, 2, 2]);
  for (let piece = 101; piece <= 200; piece++) step([0], piece);
  expect(cache.rows).toBe(200);
});
