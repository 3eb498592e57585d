import type { TensorFile } from '../../runtime/tensor-file';

/** A number for each phrase, by its id in the bank. */
export type Tally = Map<number, number>;
/** For each training paper, in how many bits the code of its subject differs from the manuscript's. */
export type Distances = Uint8Array;

const FARTHEST = 255;

function bitCount(value: number): number {
  const pairs = value - ((value >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function startsOf(sizes: Uint8Array | Uint32Array): Uint32Array {
  const starts = new Uint32Array(sizes.length + 1);
  for (let i = 0; i < sizes.length; i++) starts[i + 1] = starts[i] + sizes[i];
  return starts;
}

/** The `count` closest papers, closest first: of all, or of those given. */
export function closest(distances: Distances, count: number, among?: Uint32Array): number[] {
  const total = (among ?? distances).length;
  const histogram = new Uint32Array(FARTHEST + 1);
  for (let i = 0; i < total; i++) histogram[distances[among ? among[i] : i]]++;
  let reach = 0;
  for (let within = histogram[0]; within < count && reach < FARTHEST;) within += histogram[++reach];
  const papers = [];
  for (let i = 0; i < total; i++) {
    const paper = among ? among[i] : i;
    if (distances[paper] <= reach) papers.push(paper);
  }
  return papers.sort((a, b) => distances[a] - distances[b]).slice(0, count);
}

/** Each training paper as its keywords and a code of its subject. No text is kept. */
export class CorpusPapers {
  private readonly centre: Float32Array;
  private readonly projection: Float32Array;
  private readonly codes: Int32Array;
  private readonly phrases: Uint32Array;
  private readonly starts: Uint32Array;
  private index?: { starts: Uint32Array; papers: Uint32Array };

  constructor(
    file: TensorFile,
    private readonly bankSize: number,
  ) {
    this.centre = file.array('code_centre', 'F32');
    this.projection = file.array('code_projection', 'F32');
    this.codes = file.array('paper_codes', 'I32');
    this.phrases = file.array('paper_phrases', 'U32');
    this.starts = startsOf(file.array('paper_sizes', 'U8'));
  }

  private codeOf(subject: Float32Array): Int32Array {
    const { centre, projection } = this;
    const bits = projection.length / centre.length;
    const code = new Int32Array(bits / 32);
    for (let bit = 0; bit < bits; bit++) {
      let sum = 0;
      for (let i = 0; i < centre.length; i++) sum += (subject[i] - centre[i]) * projection[bit * centre.length + i];
      if (sum > 0) code[bit >>> 5] |= 1 << (bit & 31);
    }
    return code;
  }

  distancesFrom(subject: Float32Array): Distances {
    const [code, codes] = [this.codeOf(subject), this.codes];
    const distances = new Uint8Array(this.starts.length - 1);
    for (let paper = 0, at = 0; paper < distances.length; paper++) {
      let distance = 0;
      for (let i = 0; i < code.length; i++) distance += bitCount(code[i] ^ codes[at++]);
      distances[paper] = Math.min(distance, FARTHEST);
    }
    return distances;
  }

  /** The papers that list the phrase. */
  listing(phrase: number): Uint32Array {
    const { starts, papers } = (this.index ??= this.invert());
    return papers.subarray(starts[phrase], starts[phrase + 1]);
  }

  private invert(): { starts: Uint32Array; papers: Uint32Array } {
    const { phrases } = this;
    const sizes = new Uint32Array(this.bankSize);
    for (let at = 0; at < phrases.length; at++) sizes[phrases[at]]++;
    const starts = startsOf(sizes);
    const [next, papers] = [starts.slice(), new Uint32Array(phrases.length)];
    for (let paper = 0, at = 0; at < phrases.length; at++) {
      while (at >= this.starts[paper + 1]) paper++;
      papers[next[phrases[at]]++] = paper;
    }
    return { starts, papers };
  }

  /** Adds each paper's weight to each of its keywords. */
  vote(papers: readonly number[], weight: (paper: number) => number, tally: Tally = new Map()): Tally {
    for (const paper of papers) {
      const vote = weight(paper);
      for (let at = this.starts[paper]; at < this.starts[paper + 1]; at++) {
        tally.set(this.phrases[at], (tally.get(this.phrases[at]) ?? 0) + vote);
      }
    }
    return tally;
  }
}
