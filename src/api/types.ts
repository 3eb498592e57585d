import type { Device, Log, ModelName } from '../core/suggestion';

export interface FileOptions {
  /** The manuscript's encoding, in which it is also written back. The default is UTF-8. */
  encoding?: string;
}

/** Plain text. A missing field is empty. */
export interface Fields {
  title: string;
  abstract: string;
  keywords: string[];
}

export interface EditResult {
  /** The absolute paths of the files that were rewritten. */
  changedFiles: string[];
  /** Lines for the author, such as a skipped duplicate. */
  notices: string[];
}

export interface SuggesterOptions {
  /** The default, `auto`, takes CUDA where it loads. */
  device?: Device;
  /** A folder with the CUDA provider's libraries. The default is the one that `keyphrases gpu enable` fetched. */
  providerFolder?: string;
  /** The default is the package's own models. */
  modelsFolder?: string;
  /** Is told what loads, on which device and why. */
  log?: Log;
}

export interface SuggestOptions {
  /** The keyphrase model. The default is `best`. */
  model?: ModelName;
  /** `false` leaves the title model unloaded. */
  titles?: boolean;
  /** A file of terms to prefer. */
  vocabulary?: string;
  /** Suggest nothing but the vocabulary's terms. */
  onlyVocabulary?: boolean;
  signal?: AbortSignal;
}

export interface SuggestedKeyphrase {
  text: string;
  /** From 0 to 1: the chance that the author would choose it. */
  score: number;
  /** It occurs in the title or abstract. */
  present: boolean;
}

export interface SuggestedTitle {
  text: string;
  score: number;
}

/** Best first. */
export interface Suggestions {
  keyphrases: SuggestedKeyphrase[];
  titles: SuggestedTitle[];
  /** Lines for the author, such as how much of a long abstract was read. */
  notices: string[];
}

/** Keeps its models loaded from the first call until `close`. */
export interface Suggester {
  suggest(fields: Partial<Fields> & Pick<Fields, 'abstract'>, options?: SuggestOptions): Promise<Suggestions>;
  suggestForFile(file: string, options?: SuggestOptions & FileOptions): Promise<Suggestions>;
  close(): Promise<void>;
}
