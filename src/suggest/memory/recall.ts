import { sum } from '../../core/arrays';
import type { Bag } from '../../runtime/terms';
import { closest, type CorpusPapers, type Distances, FARTHEST, type Tally } from './papers';

const MOST_SIMILAR = 20;
const SIMILAR = 200;
/** So many papers are weighed again by their keywords. */
const SHORTLISTED = 400;
const COMPANION_PAPERS = 150;
/** A paper that much farther away has 1/e of the weight. */
const SHARP_FALL = 9;
const SLOW_FALL = 25;
/** Keeps a keyword that few papers list from vouching fully for its companions. */
const DOUBT = 2;

/** What the corpus says of one manuscript's subject. */
export class Recall {
  /** How many of the twenty most similar papers list each phrase. */
  readonly listedBy: Tally;
  /** Each phrase's share of the votes, where the closest papers count for most. */
  readonly closeVotes: Tally;
  readonly wideVotes: Tally;
  readonly closestDistance: number;
  private readonly distances: Distances;
  private readonly shortlist: number[];

  constructor(
    private readonly papers: CorpusPapers,
    bag: Bag,
  ) {
    this.distances = papers.distancesFrom(bag);
    this.shortlist = closest(this.distances, SHORTLISTED);
    const similar = this.shortlist.slice(0, SIMILAR);
    this.closestDistance = this.distances[similar[0]];
    this.listedBy = papers.vote(similar.slice(0, MOST_SIMILAR), () => 1);
    this.closeVotes = this.shares(similar, SHARP_FALL, 0);
    this.wideVotes = this.shares(similar, SLOW_FALL, 0);
  }

  /** The keywords that go with a phrase: their shares among the papers that list it, weighted by likeness. */
  companionsOf(phrase: number): Tally {
    const tally = this.shares(closest(this.distances, COMPANION_PAPERS, this.papers.listing(phrase)), SLOW_FALL, DOUBT);
    tally.delete(phrase);
    return tally;
  }

  /** The similar papers' votes, where each paper's weight is multiplied by e to the `affinity` of its keywords. */
  votesBy(affinity: (keywords: Uint32Array) => number): Tally {
    const { papers, distances, shortlist } = this;
    const logits = shortlist.map((paper) => affinity(papers.keywordsOf(paper)) - distances[paper] / SLOW_FALL);
    const highest = Math.max(...logits);
    const weights = new Map(shortlist.map((paper, at) => [paper, Math.exp(logits[at] - highest)]));
    const total = sum(weights.values());
    return papers.vote(shortlist, (paper) => (weights.get(paper) ?? 0) / total);
  }

  /** How much farther away than the closest paper of all is the closest that lists the phrase. */
  gapTo(phrase: number): number {
    const papers = this.papers.listing(phrase);
    let distance = FARTHEST;
    for (let i = 0; i < papers.length; i++) distance = Math.min(distance, this.distances[papers[i]]);
    return distance - this.closestDistance;
  }

  private shares(papers: readonly number[], fall: number, doubt: number): Tally {
    const weight = (paper: number): number => Math.exp((this.distances[papers[0]] - this.distances[paper]) / fall);
    const total = doubt + sum(papers.map(weight));
    return this.papers.vote(papers, (paper) => weight(paper) / total);
  }
}

/** The keys of the largest values, largest first. */
export function topOf<Key>(values: ReadonlyMap<Key, number>, count: number): Key[] {
  return [...values]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([key]) => key);
}
