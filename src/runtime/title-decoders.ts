// Two ways to take a decoding step. They give the same continuations.
import { BeamCache } from './beam-cache';
import { BeamTree } from './beam-tree';
import { floatsOf, type Graphs, type Tensors } from './graphs';

/** Each beam's last piece, and its row in the step before. */
export type BeamEnds = readonly { last: number; parent: number }[];

export interface TitleDecoder {
  graph: string;
  inputsFor(beams: BeamEnds): Tensors;
  keep?(outputs: Tensors): void;
}

/** For a CPU: each step computes only the new pieces, and is given the keys and values of all the others. */
export function cachingDecoder(graphs: Graphs, encoded: Tensors): TitleDecoder {
  const tables = Object.keys(encoded).filter((name) => name !== 'own_vectors' && name !== 'memory').length;
  const [size] = encoded.own_vectors.dims;
  const cache = new BeamCache(tables, size);
  return {
    graph: 'title-decoder',
    inputsFor(beams) {
      const distances = cache.branch(beams.map((beam) => beam.parent));
      const inputs: Tensors = {
        ...encoded,
        previous: graphs.ints(beams.map((beam) => beam.last)),
        distances: graphs.ints(distances, [beams.length, cache.rows + beams.length]),
      };
      for (let table = 0; table < tables; table++) {
        inputs[`past_${table}`] = graphs.floats(cache.table(table), [cache.rows, size]);
      }
      return inputs;
    },
    keep: ({ fresh }) => cache.append(floatsOf(fresh)),
  };
}

/**
 * For a GPU, where onnxruntime-node keeps no tensor between runs. Each step computes all keys and values again,
 * so that it copies the encoder's states from the host, and not 24 tables of their size and a cache besides.
 */
export function recomputingDecoder(graphs: Graphs, { memory, own_vectors }: Tensors): TitleDecoder {
  const tree = new BeamTree();
  return {
    graph: 'title-recomputing-decoder',
    inputsFor(beams) {
      const { pieces, distances, ends } = tree.grow(beams);
      const rows = pieces.length;
      return {
        memory,
        own_vectors,
        pieces: graphs.ints(pieces),
        distances: graphs.ints(distances, [rows, rows]),
        ends: graphs.ints(ends),
      };
    },
  };
}
