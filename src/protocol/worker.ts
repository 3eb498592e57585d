import type { ListRules } from '../core/manuscript';
import type { Device, Keyphrase, Paper, Title } from '../core/suggestion';
import type { Place, Plan, Position } from './places';

/** The worker's one argument, as JSON. */
export interface WorkerOptions {
  modelFolder: string;
  device: Device;
  /** The author's own folder of CUDA provider libraries. */
  providerFolder?: string;
  /** Where downloaded ones are kept. */
  storageFolder: string;
}

/** A file of a manuscript, with the editor's texts, which count before the disk. */
export interface Source {
  file: string;
  buffers: Record<string, string>;
  /** Of the files that are read from the disk. */
  encoding: string;
}

export interface Vocabulary {
  file: string;
  only: boolean;
}

export interface PlacedFinding {
  rule: string;
  message: string;
  place: Place;
  fixes: { label: string; plan: Plan }[];
}

export interface Reading {
  root: string;
  /** Every file that was read. */
  files: string[];
  title: string;
  abstract: string;
  keywords: string[];
  /** What the models get. */
  paper: Paper;
  places: { title?: Place; abstract?: Place; list?: Place };
  abstractLookedFor: string;
  rules?: ListRules;
  findings: PlacedFinding[];
}

export type Change =
  { kind: 'add'; phrases: string[] } | { kind: 'remove'; phrase: string } | { kind: 'setTitle'; title: string };

/** The text that a suggestion was made for. A change is refused once the manuscript says something else. */
export interface Basis {
  /** The abstract's fingerprint. */
  abstract?: string;
  title?: string;
}

export interface Suggestions {
  /** Why the abstract gets none. */
  problem?: string;
  keyphrases: Keyphrase[];
  notices: string[];
}

export interface Completions {
  /** The item that is being typed. */
  place: Place;
  items: { phrase: Keyphrase; sourceText: string }[];
}

export interface GpuReport {
  supported: boolean;
  /** What is missing and how to get it, a line each. */
  problems: string[];
  isDownloaded: boolean;
  download: { host: string; package: string; version: string; size: string };
}

type Call<Params, Result> = { params: Params; result: Result };

export interface Calls {
  read: Call<{ source: Source; disabled: string[] }, Reading>;
  plan: Call<{ source: Source; change: Change; basis?: Basis }, Plan>;
  locate: Call<{ source: Source; phrase: string }, Place[]>;
  keyphrases: Call<{ paper: Paper; limit: number; vocabulary?: Vocabulary }, Suggestions>;
  titles: Call<{ paper: Paper }, Title[]>;
  completions: Call<
    { source: Source; position: Position & { file: string }; vocabulary?: Vocabulary },
    Completions | undefined
  >;
  vocabularyFindings: Call<{ source: Source; vocabulary: Vocabulary }, PlacedFinding[]>;
  /** Checks the provider in the folder, or else the downloaded one, for what it needs. */
  checkGpu: Call<{ folder?: string }, GpuReport>;
  downloadProvider: Call<{ feed?: string }, void>;
}

export type Method = keyof Calls;
export type Params<M extends Method> = Calls[M]['params'];
export type Result<M extends Method> = Calls[M]['result'];

export type ToWorker =
  { type: 'call'; id: number; method: Method; params: Params<Method> } | { type: 'cancel'; id: number };

export type Failure = 'cancelled' | 'input' | 'model' | 'bug';

export type WorkerEvent =
  | { type: 'log'; line: string }
  | { type: 'loading' }
  | { type: 'ready'; device: Exclude<Device, 'auto'>; reason: string }
  | { type: 'progress'; fraction: number };

/** Every call gets exactly one answer, also when it is cancelled. */
export type FromWorker =
  | { type: 'result'; id: number; result: unknown }
  | { type: 'failure'; id: number; failure: Failure; message: string }
  | WorkerEvent;
