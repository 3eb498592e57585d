import type { Proposals } from '../networks/phrase-key';

/** Phrases below this rank are too unlikely to compete. */
const RIVALS = 40;

export function shorterRuns(stems: readonly string[]): string[] {
  const runs: string[] = [];
  stems.forEach((run, start) => {
    for (let end = start + 1; end <= stems.length; run += ` ${stems[end++]}`) {
      if (end - start < stems.length) runs.push(run);
    }
  });
  return runs;
}

/** Stemmed keys with their chances, best first. */
export type Chances = (readonly [string, number])[];

function addTo(sums: Map<string, number>, key: string, chance: number): void {
  sums.set(key, (sums.get(key) ?? 0) + chance);
}

/** An author seldom lists both a phrase and a part of it, so each is weighed against the other. */
export class Nesting {
  private readonly longer = new Map<string, number>();
  private readonly byWord = new Map<string, number>();
  private readonly rivals: Map<string, number>;

  constructor(chances: Chances) {
    this.rivals = new Map(chances.slice(0, RIVALS));
    for (const [key, chance] of chances) for (const stem of new Set(key.split(' '))) addTo(this.byWord, stem, chance);
    for (const [key, chance] of this.rivals)
      for (const run of shorterRuns(key.split(' '))) addTo(this.longer, run, chance);
  }

  static of(proposals: Proposals): Nesting {
    return new Nesting(Array.from(proposals, ([key, { chance }]) => [key, chance]));
  }

  /** The summed chance of the phrases that hold this one. */
  around(key: string): number {
    return this.longer.get(key) ?? 0;
  }

  /** The summed chance of a phrase's `shorterRuns`. */
  within(runs: readonly string[]): number {
    return runs.reduce((sum, run) => sum + (this.rivals.get(run) ?? 0), 0);
  }

  /** The summed chance of the phrases that hold a word. */
  withWord(stem: string): number {
    return this.byWord.get(stem) ?? 0;
  }
}
