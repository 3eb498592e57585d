import type { TensorsOnDisk } from '../../runtime/tensor-file';
import type { Bag } from '../../runtime/terms';

/** A number for each phrase, by its id in the bank. */
export type Tally = Map<number, number>;
/** For each training paper, from 0 where its terms are the manuscript's to 255 where they share none. */
export type Distances = Uint8Array;

export const FARTHEST = 255;

function startsOf(sizes: Uint8Array | Uint32Array): Uint32Array {
  const starts = new Uint32Array(sizes.length + 1);
  for (let i = 0; i < sizes.length; i++) starts[i + 1] = starts[i] + sizes[i];
  return starts;
}

function addTerm(cosines: Float32Array, entries: Uint16Array, weight: number, levelWeights: Float32Array): void {
  for (let at = 0, paper = 0; at < entries.length; at++) {
    paper += entries[at] >>> 3;
    cosines[paper] += weight * levelWeights[entries[at] & 7];
  }
}

function distancesOf(cosines: Float32Array): Distances {
  const distances = new Uint8Array(cosines.length);
  for (let paper = 0; paper < cosines.length; paper++) {
    const distance = (FARTHEST * (1 - cosines[paper])) | 0;
    distances[paper] = distance < 0 ? 0 : distance;
  }
  return distances;
}

/** The `count` closest papers, closest first: of all, or of those given. */
export function closest(distances: Distances, count: number, among?: Uint32Array): number[] {
  const total = (among ?? distances).length;
  const histogram = new Uint32Array(FARTHEST + 1);
  const met: number[] = [];
  // The reach shrinks as closer papers are met, so that most papers cost one comparison.
  let reach = FARTHEST;
  for (let i = 0, within = 0; i < total; i++) {
    const paper = among ? among[i] : i;
    if (distances[paper] > reach || (distances[paper] === reach && within >= count)) continue;
    met.push(paper);
    histogram[distances[paper]]++;
    for (within++; within - histogram[reach] >= count;) within -= histogram[reach--];
  }
  const papers = met.filter((paper) => distances[paper] <= reach);
  return papers.sort((a, b) => distances[a] - distances[b]).slice(0, count);
}

/** Each training paper as its keywords and its weightiest terms. training/memory/papers.py has the format. */
export class CorpusPapers {
  private readonly termStarts: Uint32Array;
  private readonly levelWeights: Float32Array;
  private readonly cosines: Float32Array;
  private readonly phrases: Uint32Array;
  private readonly starts: Uint32Array;
  private index?: { starts: Uint32Array; papers: Uint32Array };

  constructor(
    private readonly file: TensorsOnDisk,
    private readonly bankSize: number,
  ) {
    this.termStarts = startsOf(file.array('term_sizes', 'U32'));
    this.levelWeights = file.array('level_weights', 'F32');
    this.phrases = file.array('paper_phrases', 'U32');
    this.starts = startsOf(file.array('paper_sizes', 'U8'));
    this.cosines = new Float32Array(this.starts.length - 1);
  }

  distancesFrom(bag: Bag): Distances {
    const { termStarts, levelWeights, cosines } = this;
    const weights = [...bag.values()];
    const postings = Array.from(bag.keys(), (term) => [termStarts[term], termStarts[term + 1]] as const);
    cosines.fill(0);
    this.file.forEachPart('term_entries', 'U16', postings, (entries, at) =>
      addTerm(cosines, entries, weights[at], levelWeights),
    );
    return distancesOf(cosines);
  }

  keywordsOf(paper: number): Uint32Array {
    return this.phrases.subarray(this.starts[paper], this.starts[paper + 1]);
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
  vote(papers: readonly number[], weight: (paper: number) => number): Tally {
    const tally: Tally = new Map();
    for (const paper of papers) {
      const vote = weight(paper);
      for (let at = this.starts[paper]; at < this.starts[paper + 1]; at++) {
        tally.set(this.phrases[at], (tally.get(this.phrases[at]) ?? 0) + vote);
      }
    }
    return tally;
  }
}
