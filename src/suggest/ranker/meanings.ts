import { addRow, dot, lengthOf, toUnitLength } from '../../core/vectors';
import { floatsOf } from '../../runtime/graphs';
import type { EncodedPaper } from '../networks/encoded-paper';
import type { Candidate } from './candidate';

interface Meaning {
  /** The topic model's, from the phrase's words alone. */
  vector: Float32Array;
  length: number;
  /** The encoder's, at the phrase's places in the text. Of unit length. */
  inContext?: Float32Array;
}

/** Compares the candidates of one text by their vectors. It answers only for those that it has learned. */
export class Meanings {
  private readonly learned = new Map<Candidate, Meaning>();
  /** Each candidate's product with a few other vectors, which several features ask for. */
  private readonly products = new WeakMap<Float32Array, Map<Candidate, number>>();
  private title?: Float32Array;

  constructor(private readonly encoded: EncodedPaper) {}

  async learn(candidates: readonly Candidate[]): Promise<void> {
    const fresh = [...new Set(candidates)].filter((candidate) => !this.learned.has(candidate));
    const vectors = await this.encoded.vectors(fresh.map(({ words }) => words));
    fresh.forEach((candidate, row) => {
      const vector = vectors[row];
      this.learned.set(candidate, { vector, length: lengthOf(vector), inContext: undefined });
    });
  }

  along(candidate: Candidate, query: Float32Array): number {
    let products = this.products.get(query);
    if (!products) this.products.set(query, (products = new Map<Candidate, number>()));
    let product = products.get(candidate);
    if (product === undefined) products.set(candidate, (product = dot(this.of(candidate).vector, query)));
    return product;
  }

  /** `other` should be one of a few. */
  alike(candidate: Candidate, other: Candidate): number {
    const { vector, length } = this.of(other);
    return this.along(candidate, vector) / this.of(candidate).length / length;
  }

  /** 0 unless the text has both. */
  usedAlike(a: Candidate, b: Candidate): number {
    return a.places.length && b.places.length && dot(this.inContext(a), this.inContext(b));
  }

  /** 0 unless the text has the phrase and a title. */
  usedLikeTitle(candidate: Candidate): number {
    this.title ??= this.meanState([0], this.encoded.encoding.source.titleWords);
    return candidate.places.length && dot(this.inContext(candidate), this.title);
  }

  private inContext(candidate: Candidate): Float32Array {
    return (this.of(candidate).inContext ??= this.meanState(candidate.places, candidate.stems.length));
  }

  private meanState(places: readonly number[], length: number): Float32Array {
    const { words } = this.encoded.encoding.tensors;
    const states = floatsOf(words);
    const size = words.dims[2];
    const sum = new Float32Array(size);
    for (const start of places) {
      for (let place = start; place < start + length; place++) addRow(sum, states, place * size);
    }
    return toUnitLength(sum);
  }

  private of(candidate: Candidate): Meaning {
    const meaning = this.learned.get(candidate);
    if (!meaning) throw new Error(`"${candidate.key}" has no vector yet.`);
    return meaning;
  }
}
