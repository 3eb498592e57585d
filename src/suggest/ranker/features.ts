import { last } from '../../core/arrays';
import { abbreviates } from '../../core/acronyms';
import type { BankScores } from '../../runtime/networks';
import type { Tally } from '../memory/papers';
import type { Proposal } from '../networks/phrase-key';
import type { Candidate } from './candidate';
import type { Signals } from './pool';

type Feature = (candidate: Candidate, signals: Signals) => number | boolean;

const UNRANKED = 400;
const LEAST_LOG_CHANCE = -16;

const logChance = (chance = 0): number => Math.log(chance + 1e-5);
const logRank = (proposal?: Proposal): number => Math.log1p(proposal?.rank ?? UNRANKED);
const votes = (tally: Tally, { id }: Candidate): number => Math.log((tally.get(id) ?? 0) + 1e-3);
const logRatio = (part: number, whole: number): number => Math.log((part + 0.1) / (whole + 2));
const bankChance = (bank: BankScores, { id }: Candidate): number =>
  Math.max(bank.chances[id] ?? LEAST_LOG_CHANCE, LEAST_LOG_CHANCE);

function mean<T>(items: readonly T[], value: (item: T) => number | boolean): number {
  return items.length && items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;
}

function most<T>(items: readonly T[], value: (item: T) => number): number {
  return items.length && items.reduce((top, item) => Math.max(top, value(item)), -Infinity);
}

function least<T>(items: readonly T[], value: (item: T) => number): number {
  return -most(items, (item) => -value(item));
}

function sharedWords(a: Candidate, b: Candidate): number {
  return mean(a.stems, (stem) => b.stems.includes(stem));
}

function isShortFor(short: Candidate, long: Candidate): boolean {
  const fits = short.words.length === 1 && long.words.length > 1 && short.key[0] === long.key[0];
  return fits && short.words[0].length <= 6 && abbreviates(short.words[0].toUpperCase(), long.words.join(' '));
}

/** A name begins with the sources that the feature needs, so that a ranker can be fitted without any one. */
const FEATURES: Record<string, Feature> = {
  'dkpc: chance': (c, s) => logChance(s.dkpc.get(c.key)?.chance),
  'dkpc: rank': (c, s) => logRank(s.dkpc.get(c.key)),
  'dkpc: longer phrases': (c, s) => logChance(s.dkpcNesting.around(c.key)),
  'dkpc: shorter phrases': (c, s) => logChance(s.dkpcNesting.within(c.stems)),
  'dkpc: weakest word': (c, s) => logChance(least(c.stems, (stem) => s.dkpcNesting.withWord(stem))),
  'dkpc: strongest word': (c, s) => logChance(most(c.stems, (stem) => s.dkpcNesting.withWord(stem))),

  'sgg: selected': (c, s) => logChance(s.selected.get(c.key)?.chance),
  'sgg: selected rank': (c, s) => logRank(s.selected.get(c.key)),
  'sgg: generated': (c, s) => logChance(s.generated.get(c.key)?.chance),
  'sgg: generated rank': (c, s) => logRank(s.generated.get(c.key)),
  'sgg: absent share': (_, s) => s.absent,
  'sgg: longer phrases': (c, s) => logChance(s.selectedNesting.around(c.key)),
  'sgg: shorter phrases': (c, s) => logChance(s.selectedNesting.within(c.stems)),
  'sgg: weakest word': (c, s) => logChance(least(c.stems, (stem) => s.selectedNesting.withWord(stem))),
  'sgg: known were selected': (_, s) => mean(s.known, (known) => logChance(s.selected.get(known.key)?.chance)),
  'sgg memory: goes with selected': (c, s) => Math.log((s.likelyCompanions.get(c.id) ?? 0) + 1e-4),

  'bank: chance': (c, s) => bankChance(s.bank, c),
  'bank: guided chance': (c, s) => bankChance(s.guidedBank, c),
  'bank: is scored': (c, s) => c.id >= 0 && c.id < s.bank.chances.length,
  'bank: best chance': (_, s) => s.guidedBank.chances[s.guidedBank.best[0]],
  'bank: mean word': (c) => mean(c.wordChances, (chance) => chance),
  'bank: weakest word': (c) => Math.min(...c.wordChances),

  'memory: listed': (c) => Math.log1p(c.counts.listed),
  'memory: is new': (c) => c.counts.listed === 0,
  'memory: found': (c) => Math.log1p(c.counts.found),
  'memory: chosen where found': (c) => logRatio(c.counts.chosen, c.counts.found),
  'memory: listed where absent': (c) => logRatio(c.counts.listed - c.counts.chosen, c.counts.listed),
  'memory: first word begins': (c) => logRatio(c.wordCounts[0].begins, c.wordCounts[0].found),
  'memory: last word ends': (c) => logRatio(last(c.wordCounts).ends, last(c.wordCounts).found),
  'memory: rarest word': (c) => Math.log1p(least(c.wordCounts, (word) => word.found)),
  'memory: commonest word': (c) => Math.log1p(most(c.wordCounts, (word) => word.found)),
  'memory: close votes': (c, s) => votes(s.recall.closeVotes, c),
  'memory: wide votes': (c, s) => votes(s.recall.wideVotes, c),
  'memory: gap to its closest paper': (c) => Math.log1p(c.gap),
  'memory: closest paper': (_, s) => s.recall.closestDistance,
  'memory: best companion': (c, s) => Math.log(most(s.companions, (tally) => tally.get(c.id) ?? 0) + 1e-3),
  'memory: mean companion': (c, s) => (s.companions.length ? mean(s.companions, (tally) => votes(tally, c)) : -7),
  'memory: known are listed': (_, s) => mean(s.known, (known) => Math.log1p(known.counts.listed)),

  'text: present': (c) => c.places.length > 0,
  'text: count': (c) => Math.log1p(c.places.length),
  'text: first place': (c) => Math.log1p(c.places[0] ?? 1000),
  'text: last place': (c, s) => (last(c.places) ?? 0) / s.study.reading.stems.length,
  'text: in title': (c, s) => c.places[0] < s.study.reading.source.titleWords,
  'text: words': (c) => c.stems.length,
  'text: one word': (c) => c.stems.length === 1,
  'text: letters': (c) => Math.log(c.key.length),
  'text: digits': (c) => /\d/.test(c.key),
  'text: words in text': (c) => c.wordsInText,
  'text: words in title': (c) => c.wordsInTitle,
  'text: stop words': (c) => c.stopWords,
  'text: opens': (c) => c.opens,
  'text: closes': (c) => c.closes,
  'text: capitalised': (c) => c.capitalised,
  'text: defined': (c) => c.defined,
  'text: in brackets': (c) => c.inBrackets,
  'text: acronym': (c) => c.isAcronym,
  'text: broken': (c) => c.broken,
  'text: length': (_, s) => Math.log(s.study.reading.stems.length),

  'known: none': (_, s) => s.known.length === 0,
  'known: count': (_, s) => Math.min(s.known.length, 5),
  'known: are present': (_, s) => mean(s.known, (known) => known.places.length > 0),
  'known: are in title': (_, s) => mean(s.known, (known) => known.wordsInTitle),
  'known: words': (_, s) => mean(s.known, (known) => known.stems.length),
  'known: covers it': (c, s) => most(s.known, (known) => sharedWords(c, known)),
  'known: is covered': (c, s) => most(s.known, (known) => sharedWords(known, c)),
  'known: same first word': (c, s) => s.known.some((known) => known.stems[0] === c.stems[0]),
  'known: same last word': (c, s) => s.known.some((known) => last(known.stems) === last(c.stems)),
  'known: acronym': (c, s) => s.known.some((known) => isShortFor(known, c) || isShortFor(c, known)),
};

export const FEATURE_NAMES = Object.keys(FEATURES);

/** A row for each candidate. */
export function featuresOf(candidates: readonly Candidate[], signals: Signals): Float32Array {
  const rows = new Float32Array(candidates.length * FEATURE_NAMES.length);
  Object.values(FEATURES).forEach((feature, column) => {
    for (let row = 0; row < candidates.length; row++) {
      rows[row * FEATURE_NAMES.length + column] = Number(feature(candidates[row], signals));
    }
  });
  return rows;
}
