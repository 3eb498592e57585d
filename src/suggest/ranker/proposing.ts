// Which phrases become candidates.
import { lowerCaseWords } from '../../runtime/tokens';
import type { Corpus } from '../memory/corpus';
import type { Tally } from '../memory/papers';
import { topOf } from '../memory/recall';
import type { Proposals } from '../networks/phrase-key';
import type { BodySignals } from './body-signals';
import { type ListSignals, type TextSignals, weightedSum } from './signals';

export const SOURCES = ['dkpc', 'sgg', 'bank', 'memory', 'body'] as const;

/**
 * How many candidates each list gives, and what its probability or share of votes adds to a phrase's prior.
 * The weights were fitted on `dev` and `body-dev`, to tell which phrases the ranker puts among its first fifteen.
 */
const LISTS = {
  selected: { source: 'sgg', taken: 100, weight: 1 },
  generated: { source: 'sgg', taken: 60, weight: 0.45 },
  voted: { source: 'memory', taken: Infinity, weight: 0.05 },
  oftenChosen: { source: 'memory', taken: Infinity, weight: 0.03 },
  dkpc: { source: 'dkpc', taken: 70, weight: 0.2 },
  bank: { source: 'bank', taken: 170, weight: 0.3 },
  companions: { source: 'memory', taken: 40, weight: 0.02 },
  salient: { source: 'body', taken: 80, weight: 0.07 },
  likeBody: { source: 'body', taken: 20, weight: 0.01 },
} as const;
type List = keyof typeof LISTS;

/** A body lifts phrases that no list thinks much of. */
const SHORTLISTED = { withoutBody: 120, withBody: 220 };

/** A phrase as the sources propose it. */
export interface Proposed {
  key: string;
  /** Lower-case words in the first source's inflection. */
  form: string;
  /** A bit for each of `SOURCES`. */
  sources: number;
  /** A rough score, which needs no features. */
  prior: number;
}

/** By stemmed key. */
export function propose(
  text: TextSignals,
  { dkpc, guidedBank, companions }: ListSignals,
  body: BodySignals | undefined,
  corpus: Corpus,
): Map<string, Proposed> {
  const phrases = new Map<string, Proposed>();
  const add = (list: List, key: string, value: number, form = key): void => {
    let phrase = phrases.get(key);
    if (!phrase) phrases.set(key, (phrase = { key, form, sources: 0, prior: 0 }));
    phrase.sources |= 1 << SOURCES.indexOf(LISTS[list].source);
    phrase.prior += LISTS[list].weight * value;
  };
  const addProposals = (list: List, proposals: Proposals): void => {
    for (const [key, { form, rank, probability }] of proposals) {
      if (rank < LISTS[list].taken) add(list, key, probability, form);
    }
  };
  const addMostVoted = (list: List, votes: Tally): void => {
    for (const id of topOf(votes, LISTS[list].taken)) add(list, corpus.key(id), votes.get(id) ?? 0);
  };

  addProposals('selected', text.selected);
  addProposals('generated', text.generated);
  for (const list of ['voted', 'oftenChosen'] as const) for (const [key, share] of text[list]) add(list, key, share);
  addProposals('dkpc', dkpc);
  for (const id of guidedBank.best.subarray(0, LISTS.bank.taken)) {
    add('bank', corpus.key(id), Math.exp(guidedBank.logProbs[id]));
  }
  addMostVoted('companions', weightedSum(companions.map((tally) => [tally, 1])));
  if (!body) return phrases;

  body.salient.slice(0, LISTS.salient.taken).forEach(({ key }, rank) => {
    const stems = key.split(' ');
    const words = lowerCaseWords(body.text.usualText(body.text.placesOf(stems), stems.length));
    if (words.length === stems.length) add('salient', key, 1 / (1 + rank), words.join(' '));
  });
  addMostVoted('likeBody', body.recall.wideVotes);
  return phrases;
}

/** The phrases that may reach the ranker's first twenty or so. A phrase's score does not depend on the others. */
export function shortlistOf(phrases: readonly Proposed[], hasBody: boolean): Proposed[] {
  return phrases.toSorted((a, b) => b.prior - a.prior).slice(0, SHORTLISTED[hasBody ? 'withBody' : 'withoutBody']);
}
