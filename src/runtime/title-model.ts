import { setImmediate } from 'node:timers/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { floatsOf, type Graphs, intsOf, type Tensors } from './graphs';
import type { ModelFolder } from './model-folder';
import { type BeamEnds, cachingDecoder, recomputingDecoder, type TitleDecoder } from './title-decoders';
import { normalise } from './tokens';

export const TITLE_START = 0;
export const TITLE_END = 1;
export const TITLE_UNKNOWN = 2;
export const MAX_TITLE_PIECES = 48;

// As in training/titles/examples.py.
const INSTRUCTION = 'Write a title for this research paper.';
const KEYWORDS_LABEL = 'Keywords:';
const MAX_ABSTRACT_PIECES = 700;
const MAX_KEYWORD_PIECES = 64;
/** No piece is longer, so the rest of a text need not be tokenised. */
const LONGEST_PIECE = 20;
const MARKUP = /\\[a-zA-Z]+|[{}$\\]|<\/?[a-z]+>/g;

export interface Continuation {
  piece: number;
  logProbability: number;
}

/** Gives each beam's likeliest next pieces, best first. */
export type TitleStep = (beams: BeamEnds) => Promise<Continuation[][]>;

export interface EncodedSource {
  /** The selector's probability that the title has each piece's word. A model of manifest version 1 gives none. */
  selected?: Float32Array;
  /** Begins a search. */
  start(): TitleStep;
}

/** SGG for titles: its tokeniser, its encoder and selector, and its decoder. */
export class TitleModel {
  private readonly tokenizer: Tokenizer;
  /** The pieces that a title may have though its source does not. Scoring no others shortens each step. */
  private readonly usualPieces: Set<number>;
  /** The encoder's graphs before its last. */
  private readonly stages: string[] = [];

  constructor(
    private readonly graphs: Graphs,
    folder: ModelFolder,
  ) {
    this.tokenizer = new Tokenizer(JSON.parse(folder.bytes('title-tokenizer.json').toString()) as object, {});
    this.usualPieces = new Set(folder.lines('title-pieces.txt').map(Number));
    while (folder.has(`title-stage-${this.stages.length}.onnx`)) this.stages.push(`title-stage-${this.stages.length}`);
  }

  encode(text: string, limit = MAX_TITLE_PIECES): number[] {
    const plain = normalise(text).replace(MARKUP, '').replace(/\s+/g, ' ').trim();
    const words = plain.slice(0, limit * LONGEST_PIECE).split(' ');
    const pieces: number[] = [];
    for (const word of words) {
      if (pieces.length >= limit) break;
      if (word) pieces.push(...(this.tokenizer.encode(word, { add_special_tokens: false }).ids as number[]));
    }
    return pieces.slice(0, limit);
  }

  /** False of a model of manifest version 1, which also reads no instruction. */
  get readsPlans(): boolean {
    return this.mark('title') !== undefined;
  }

  source(abstract: string, keywords: readonly string[]): number[] {
    const listed = keywords.map((keyword) => `${keyword.trim()};`).join(' ');
    const [list, text] = [this.encode(listed, MAX_KEYWORD_PIECES), this.encode(abstract, MAX_ABSTRACT_PIECES)];
    if (!this.readsPlans) return [...list, TITLE_END, ...text, TITLE_END];
    const label = list.length ? this.encode(KEYWORDS_LABEL) : [];
    return [...this.encode(INSTRUCTION), ...text, ...label, ...list, TITLE_END];
  }

  text(pieces: readonly number[]): string {
    return pieces
      .map((piece) => this.spell(piece))
      .join('')
      .trim();
  }

  /** With a space before it where it begins a word. */
  spell(piece: number): string {
    return ((this.tokenizer.id_to_token(piece) as string | undefined) ?? '').replace('▁', ' ');
  }

  /** The piece for one of the marks of a plan. */
  mark(name: string): number | undefined {
    return this.tokenizer.token_to_id(`<${name}>`) as number | undefined;
  }

  /** Lets other requests, and a cancellation, pass first. */
  private async run(graph: string, inputs: Tensors, signal?: AbortSignal): Promise<Tensors> {
    await setImmediate();
    return this.graphs.run(graph, inputs, signal);
  }

  async read(source: readonly number[], signal?: AbortSignal): Promise<EncodedSource> {
    // The unknown piece keeps the graph's input from being empty.
    const own = [...new Set([TITLE_UNKNOWN, ...source])].filter((piece) => !this.usualPieces.has(piece));
    const inputs: Tensors = { pieces: this.graphs.ints(source, [1, source.length]), own: this.graphs.ints(own) };
    for (const stage of this.stages) inputs.states = (await this.run(stage, inputs, signal)).next;
    const { selected, ...encoded } = await this.run('title-encoder', inputs, signal);
    // Only models with a recomputing decoder give `memory`.
    const decoder = this.graphs.inUse?.device !== 'cpu' && encoded.memory ? recomputingDecoder : cachingDecoder;
    return {
      selected: selected && floatsOf(selected),
      start: () => this.start(decoder(this.graphs, encoded), [...this.usualPieces, ...own], signal),
    };
  }

  private start(decoder: TitleDecoder, choices: readonly number[], signal?: AbortSignal): TitleStep {
    return async (beams) => {
      const outputs = await this.run(decoder.graph, decoder.inputsFor(beams), signal);
      decoder.keep?.(outputs);
      const [logProbabilities, places] = [floatsOf(outputs.best), intsOf(outputs.best_places)];
      const count = outputs.best.dims[1];
      return beams.map((_, row) =>
        Array.from({ length: count }, (_, rank) => ({
          piece: choices[places[row * count + rank]],
          logProbability: logProbabilities[row * count + rank],
        })),
      );
    };
  }
}
