import type { Device, Keyphrase, ModelName, Paper } from '../core/suggestion';
import type { ScoredDraft } from '../runtime/title-likelihood';
import type { FormEstimate, TitlePlan } from '../runtime/title-plans';
import type { TitleConstraints, TitleDraft } from '../runtime/title-search';

// Each part loads on first use, and throws `ModelError` where it cannot.

/** Every method, from TF-IDF to the fused ranker, answers this one call. */
export interface RankingMethod {
  /**
   * Candidates, best first, one for each stemmed form, not yet cased or cleared of near-duplicates.
   * @param wanted how many will be shown, where only the best are: the hopeless may then be left out
   */
  rank(paper: Paper, signal?: AbortSignal, wanted?: number): Promise<Keyphrase[]>;
}

export interface KeyphraseModels {
  method(name: ModelName): RankingMethod;
  /** Encodes papers together, ahead of their `rank` calls, to keep a GPU busy. */
  prefetch(papers: readonly Paper[]): Promise<void>;
  /** How many of the abstract's words the models read, and how many it has. */
  wordsRead(paper: Paper): { read: number; total: number };
}

/** The title model, having read one abstract and its keywords. */
export interface TitleWriter {
  /** The forms that this paper's title may take, likeliest first. */
  forms: FormEstimate[];
  /** By stem: the selector's probability that the title has the word. */
  selected: ReadonlyMap<string, number>;
  /** A few drafts for each plan, in sentence case and in no other words than the filter's. */
  write(plans: readonly TitlePlan[], constraints: TitleConstraints): Promise<TitleDraft[]>;
  score(drafts: readonly TitleDraft[]): Promise<ScoredDraft[]>;
}

export interface TitleModels {
  /** The present title is not read. */
  read(paper: Paper, signal?: AbortSignal): Promise<TitleWriter>;
}

export interface BankPhrase {
  /** The spelling that most authors used. */
  text: string;
  /** How many papers of the corpus list it. */
  papers: number;
}

/** What is known of a phrase apart from any paper. */
export interface PhraseModels {
  /** A unit vector for each phrase; phrases of like meaning lie close. */
  embed(phrases: readonly string[]): Promise<Float32Array[]>;
  /** The most listed phrases of the corpus that begin with these letters, in any case. */
  bankPhrases(prefix: string, limit: number): BankPhrase[];
  /** The corpus's entry for any inflection of the phrase. */
  bankPhrase(phrase: string): BankPhrase | undefined;
  /** How many of the corpus's papers have a stem, and how many of their keywords end in it. */
  wordCounts(stem: string): { found: number; ends: number };
}

export interface DeviceInUse {
  device: Exclude<Device, 'auto'>;
  reason: string;
}

/** The trained models, by job. Code takes only the part that it uses. */
export interface Models {
  keyphrases: KeyphraseModels;
  titles: TitleModels;
  phrases: PhraseModels;
  /** Undefined until a model has loaded. */
  deviceInUse(): DeviceInUse | undefined;
  dispose(): Promise<void>;
}
