import type { Device, Keyphrase, Log, ModelName, Paper, Title } from '../core/suggestion';

/** Every method, from TF-IDF to the fused ranker, answers this one call. */
export interface Suggester {
  /** Candidates, best first, one for each stemmed form, not yet cased or cleared of near-duplicates. */
  rank(paper: Paper, signal?: AbortSignal): Promise<Keyphrase[]>;
}

export interface BankPhrase {
  /** The spelling that most authors used. */
  text: string;
  /** How many papers of the corpus list it. */
  papers: number;
}

export interface ModelOptions {
  /** The `models` folder. */
  folder: string;
  device: Device;
  /** A folder that holds the CUDA provider's libraries. */
  providerFolder?: string;
  log: Log;
}

/** The trained models. Each part loads on first use and throws `ModelError` where it cannot. */
export interface Models {
  suggester(name: ModelName): Suggester;
  /** Twelve or more drafts where the abstract allows, best first, in sentence case. The title is not read. */
  draftTitles(paper: Paper, signal?: AbortSignal): Promise<Title[]>;
  /** Titles that begin with these words, as far as the model can finish them. */
  finishTitles(paper: Paper, openings: readonly string[], signal?: AbortSignal): Promise<string[]>;
  /** Encodes papers together, ahead of their `rank` calls, to keep a GPU busy. */
  prefetch(papers: readonly Paper[]): Promise<void>;
  /** A unit vector for each phrase; phrases of like meaning lie close. */
  embed(phrases: readonly string[]): Promise<Float32Array[]>;
  /** The most listed phrases of the corpus that begin with these letters, in any case. */
  bankPhrases(prefix: string, limit: number): BankPhrase[];
  /** The corpus's entry for any inflection of the phrase. */
  bankPhrase(phrase: string): BankPhrase | undefined;
  /** How many of the abstract's words the keyphrase models read, and how many it has. */
  wordsRead(paper: Paper): { read: number; total: number };
  /** Undefined until a model has loaded. */
  deviceInUse(): { device: Exclude<Device, 'auto'>; reason: string } | undefined;
  dispose(): Promise<void>;
}
