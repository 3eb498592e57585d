import { holdsKey } from '../../core/stem';
import type { Proposals } from '../networks/phrase-key';

/** Phrases below this rank are too unlikely to compete. */
const RIVALS = 40;

function* shorterRuns(stems: readonly string[]): Generator<string> {
  for (let start = 0; start < stems.length; start++) {
    for (let end = start + 1; end <= stems.length; end++) {
      if (end - start < stems.length) yield stems.slice(start, end).join(' ');
    }
  }
}

/** An author seldom lists both a phrase and a part of it, so each is weighed against the other. */
export class Nesting {
  private readonly longer = new Map<string, number>();
  private readonly byWord = new Map<string, number>();
  private readonly rivals: { stems: string[]; key: string; chance: number }[] = [];

  constructor(proposals: Proposals) {
    for (const [key, { chance, rank }] of proposals) {
      const stems = key.split(' ');
      for (const stem of new Set(stems)) this.byWord.set(stem, (this.byWord.get(stem) ?? 0) + chance);
      if (rank >= RIVALS) continue;
      this.rivals.push({ stems, key, chance });
      for (const run of shorterRuns(stems)) this.longer.set(run, (this.longer.get(run) ?? 0) + chance);
    }
  }

  /** The summed chance of the phrases that hold this one. */
  around(key: string): number {
    return this.longer.get(key) ?? 0;
  }

  /** The summed chance of the phrases that this one holds. */
  within(stems: readonly string[]): number {
    let sum = 0;
    for (const rival of this.rivals) {
      if (rival.stems.length >= stems.length || !stems.includes(rival.stems[0])) continue;
      if (holdsKey(stems.join(' '), rival.key)) sum += rival.chance;
    }
    return sum;
  }

  /** The summed chance of the phrases that hold a word. */
  withWord(stem: string): number {
    return this.byWord.get(stem) ?? 0;
  }
}
