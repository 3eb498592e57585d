// The twin of training/keyphrases/terms.py.
import type { ModelFolder } from './model-folder';
import { TensorFile } from './tensor-file';
import { placeOf } from './tokens';

/** The weight of each of a text's terms: TF-IDF of unit length. */
export type Bag = Map<number, number>;

export const CUES = 6;
/** A word of the title counts this many times. */
const TITLE_COUNT = 3;
const UNSEEN_IDF = 12;

function pairHashes(stems: readonly number[]): number[] {
  return stems.map((stem, at) =>
    at + 1 < stems.length ? (Math.imul(stem, 0x01000193) ^ stems[at + 1]) & 0x7fffffff : 0,
  );
}

function logRepeats(hashes: readonly number[]): number[] {
  const counts = new Map<number, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return hashes.map((hash) => Math.log(counts.get(hash) ?? 1));
}

/** The stems and pairs of stems by which the topic model and the index of similar papers know a text. */
export class Terms {
  private readonly hashes: Uint32Array;
  private readonly idf: Float32Array;

  constructor(folder: ModelFolder) {
    const file = new TensorFile(folder.bytes('terms.safetensors'));
    this.hashes = file.array('hashes', 'U32');
    this.idf = file.array('idf', 'F32');
  }

  /** `stems` are hashes. */
  weigh(stems: readonly number[], titleWords: number): Bag {
    const counts: Bag = new Map();
    for (const hashes of [stems, pairHashes(stems)]) {
      hashes.forEach((hash, at) => {
        const term = placeOf(this.hashes, hash);
        if (term >= 0) counts.set(term, (counts.get(term) ?? 0) + (at < titleWords ? TITLE_COUNT : 1));
      });
    }
    const weights = Array.from(counts, ([term, count]) => (1 + Math.log(count)) * this.idf[term]);
    const length = Math.hypot(...weights);
    return new Map(Array.from(counts.keys(), (term, at) => [term, weights[at] / length]));
  }

  /** A row of `CUES` values for each word. */
  cues(stems: readonly number[], titleWords: number): Float32Array {
    const pairs = pairHashes(stems);
    const [repeats, pairRepeats] = [logRepeats(stems), logRepeats(pairs)];
    const inTitle = new Set(stems.slice(0, titleWords));
    return Float32Array.from(
      stems.flatMap((stem, at) => [
        repeats[at],
        (this.idf[placeOf(this.hashes, stem)] ?? UNSEEN_IDF) / 5,
        pairRepeats[at],
        Number(placeOf(this.hashes, pairs[at]) >= 0),
        Number(at < titleWords),
        Number(inTitle.has(stem)),
      ]),
    );
  }
}
