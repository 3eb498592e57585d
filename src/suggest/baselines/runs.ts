import { stem } from '../../core/stem';
import type { Keyphrase, Paper } from '../../core/suggestion';
import { isStopWord, wordsOf } from '../../core/words';

const LONGEST_PHRASE = 3;
const MOST_CANDIDATES = 600;

export interface RunWord {
  stem: string;
  start: number;
  end: number;
}

export interface Candidate {
  text: string;
  stems: string[];
  count: number;
}

function textOf(paper: Paper): string {
  return `${paper.title}. ${paper.abstract}`;
}

/** The stretches of words that no stop word, number or punctuation mark breaks. */
export function contentRuns(paper: Paper): RunWord[][] {
  const text = textOf(paper);
  const runs: RunWord[][] = [];
  for (const word of wordsOf(text)) {
    if (isStopWord(word.text.toLowerCase()) || !/\p{L}/u.test(word.text)) continue;
    const previous = runs.at(-1)?.at(-1);
    if (!previous || !/^[\s-]$/.test(text.slice(previous.end, word.start))) runs.push([]);
    runs[runs.length - 1].push({ stem: stem(word.text), start: word.start, end: word.end });
  }
  return runs;
}

/** Ranks every short phrase of the runs by its weight, scaled so that the best scores 1. */
export function rankPhrases(paper: Paper, runs: RunWord[][], weigh: (candidate: Candidate) => number): Keyphrase[] {
  const text = textOf(paper);
  const candidates = new Map<string, Candidate>();
  for (const run of runs) {
    for (let first = 0; first < run.length; first++) {
      for (let last = first; last < Math.min(run.length, first + LONGEST_PHRASE); last++) {
        const stems = run.slice(first, last + 1).map((word) => word.stem);
        const key = stems.join(' ');
        const candidate = candidates.get(key) ?? { text: text.slice(run[first].start, run[last].end), stems, count: 0 };
        candidate.count++;
        candidates.set(key, candidate);
      }
    }
  }
  const ranked = Array.from(candidates.values(), (candidate) => ({ text: candidate.text, weight: weigh(candidate) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_CANDIDATES);
  return ranked.map(({ text, weight }) => ({ text, score: weight > 0 ? weight / ranked[0].weight : 0, present: true }));
}
