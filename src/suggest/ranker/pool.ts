import { stem } from '../../core/stem';
import { MAX_PHRASE_WORDS } from '../../runtime/lexicon';
import type { BankScores } from '../../runtime/networks';
import { lowerCaseWords } from '../../runtime/tokens';
import { type Corpus, NOT_IN_BANK } from '../memory/corpus';
import type { Tally } from '../memory/papers';
import { Recall, topOf } from '../memory/recall';
import { byKey, type Proposals } from '../networks/phrase-key';
import type { Study } from '../networks/study';
import { type Candidate, describe } from './candidate';
import { Nesting } from './nesting';

export const SOURCES = ['dkpc', 'sgg', 'bank', 'memory'] as const;
export type Source = (typeof SOURCES)[number];

/** How many candidates each list gives. */
const TAKEN = { dkpc: 90, selected: 120, generated: 90, bank: 200, similar: 70, companions: 40 };
/** How many of the selector's best phrases stand in for keywords, to recall what goes with them. */
const LIKELY_KEYWORDS = 8;
/** A run of the text is a candidate where authors choose it at least this often. */
const CHOSEN_SHARE = 0.03;

/** What the sources say of a text, whichever keywords the author has. */
export interface TextSignals {
  study: Study;
  recall: Recall;
  selected: Proposals;
  selectedNesting: Nesting;
  generated: Proposals;
  absent: number;
  bank: BankScores;
  /** The keywords that go with the selector's best phrases. */
  likelyCompanions: Tally;
}

/** All that the features read. */
export interface Signals extends TextSignals {
  known: Candidate[];
  dkpc: Proposals;
  dkpcNesting: Nesting;
  guidedBank: BankScores;
  /** For each known keyword, the keywords that go with it. */
  companions: Tally[];
}

/** Each candidate, with a bit for each of `SOURCES` that proposed it. */
export type Proposed = Map<Candidate, number>;

function weightedSum(tallies: readonly (readonly [Tally, number])[]): Tally {
  const sum: Tally = new Map();
  for (const [tally, weight] of tallies)
    for (const [id, value] of tally) sum.set(id, (sum.get(id) ?? 0) + value * weight);
  return sum;
}

/** Gathers the candidates of every source for one text. */
export class Pool {
  private readonly described = new Map<string, Candidate>();
  private readonly fromText: Proposed = new Map();

  private constructor(
    private readonly text: TextSignals,
    private readonly corpus: Corpus,
  ) {
    this.addProposals(this.fromText, 'sgg', text.selected, TAKEN.selected);
    this.addProposals(this.fromText, 'sgg', text.generated, TAKEN.generated);
    this.addIds(this.fromText, 'memory', topOf(text.recall.wideVotes, TAKEN.similar));
    this.addOftenChosenRuns();
  }

  static async open(study: Study, corpus: Corpus, signal?: AbortSignal): Promise<Pool> {
    const sgg = await study.sgg(signal);
    const bank = await study.bank(await study.known([]));
    const recall = new Recall(corpus.papers, study.reading.bag);
    const selected = byKey(sgg.selected);
    const likely = [...selected].slice(0, LIKELY_KEYWORDS).flatMap(([key, { chance }]) => {
      const id = corpus.idOf(key);
      return id === NOT_IN_BANK ? [] : [[recall.companionsOf(id), chance] as const];
    });
    const networks = { selected, selectedNesting: new Nesting(selected), generated: byKey(sgg.generated), bank };
    return new Pool({ study, recall, ...networks, absent: sgg.absent, likelyCompanions: weightedSum(likely) }, corpus);
  }

  async gather(keywords: readonly string[], signal?: AbortSignal): Promise<{ signals: Signals; proposed: Proposed }> {
    const { study, recall, bank } = this.text;
    const given = await study.known(keywords);
    const dkpc = byKey(await study.dkpc(given, signal));
    const guidedBank = given.phrases.length ? await study.bank(given) : bank;
    const known = given.phrases.map((words) => this.candidate(words.map(stem).join(' '), words.join(' ')));
    const companions = known.map(({ id }): Tally => (id === NOT_IN_BANK ? new Map() : recall.companionsOf(id)));

    const proposed = new Map(this.fromText);
    this.addProposals(proposed, 'dkpc', dkpc, TAKEN.dkpc);
    this.addIds(proposed, 'bank', guidedBank.best.subarray(0, TAKEN.bank));
    this.addIds(proposed, 'memory', topOf(weightedSum(companions.map((tally) => [tally, 1])), TAKEN.companions));
    for (const keyword of known) proposed.delete(keyword);
    return { signals: { ...this.text, known, dkpc, dkpcNesting: new Nesting(dkpc), guidedBank, companions }, proposed };
  }

  private candidate(key: string, phrase: string): Candidate {
    let candidate = this.described.get(key);
    if (!candidate) {
      // The bank's inflection comes first, so that the result does not depend on which source asked first.
      const id = this.corpus.idOf(key);
      const words = id === NOT_IN_BANK ? phrase.split(' ') : lowerCaseWords(this.corpus.spelling(id));
      candidate = describe(key, words, this.text.study, this.corpus, this.text.recall);
      this.described.set(key, candidate);
    }
    return candidate;
  }

  private add(proposed: Proposed, source: Source, key: string, phrase = key): void {
    const candidate = this.candidate(key, phrase);
    proposed.set(candidate, (proposed.get(candidate) ?? 0) | (1 << SOURCES.indexOf(source)));
  }

  private addProposals(proposed: Proposed, source: Source, proposals: Proposals, count: number): void {
    for (const [key, { form, rank }] of proposals) if (rank < count) this.add(proposed, source, key, form);
  }

  private addIds(proposed: Proposed, source: Source, ids: Iterable<number>): void {
    for (const id of ids) this.add(proposed, source, this.corpus.key(id));
  }

  private addOftenChosenRuns(): void {
    const { stems } = this.text.study.reading;
    stems.forEach((key, start) => {
      for (let end = start + 1; end <= Math.min(stems.length, start + MAX_PHRASE_WORDS); key += ` ${stems[end++]}`) {
        const id = this.corpus.idOf(key);
        if (id === NOT_IN_BANK) continue;
        const { found, chosen } = this.corpus.phraseCounts(key, id);
        if (chosen > CHOSEN_SHARE * found) this.add(this.fromText, 'memory', key);
      }
    });
  }
}
