import { Tokenizer } from '@huggingface/tokenizers';
import { BeamCache } from './beam-cache';
import { floatsOf, type Graphs, intsOf, type Tensors } from './graphs';
import type { ModelFolder } from './model-folder';
import { normalise } from './tokens';

export const TITLE_START = 0;
export const TITLE_END = 1;
export const TITLE_UNKNOWN = 2;
export const MAX_TITLE_PIECES = 48;

const MAX_ABSTRACT_PIECES = 700;
const MAX_KEYWORD_PIECES = 64;
/** No piece is longer, so the rest of a text need not be tokenised. */
const LONGEST_PIECE = 20;
const MARKUP = /\\[a-zA-Z]+|[{}$\\]|<\/?[a-z]+>/g;

export interface Continuation {
  piece: number;
  logChance: number;
}

/** Takes each beam's last piece and its row in the step before; gives each beam's likeliest next pieces, best first. */
export type TitleStep = (beams: readonly { last: number; parent: number }[]) => Promise<Continuation[][]>;

interface Encoding {
  /** The source's pieces, joined. */
  text: string;
  choices: number[];
  encoded: Tensors;
}

/** SGG for titles: its tokeniser, and its decoder with a key-value cache. */
export class TitleModel {
  private readonly tokenizer: Tokenizer;
  /** The pieces that a title may have though its source does not. Scoring no others saves a third of each step. */
  private readonly usualPieces: Set<number>;
  /** A second search of the same text need not encode it again. */
  private last?: Encoding;

  constructor(
    private readonly graphs: Graphs,
    folder: ModelFolder,
  ) {
    this.tokenizer = new Tokenizer(JSON.parse(folder.bytes('title-tokenizer.json').toString()) as object, {});
    this.usualPieces = new Set(folder.lines('title-pieces.txt').map(Number));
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

  /** The keywords, an end mark, the abstract and an end mark. */
  source(abstract: string, keywords: readonly string[]): number[] {
    const listed = keywords.map((keyword) => `${keyword.trim()};`).join(' ');
    const parts = [this.encode(listed, MAX_KEYWORD_PIECES), this.encode(abstract, MAX_ABSTRACT_PIECES)];
    return parts.flatMap((pieces) => [...pieces, TITLE_END]);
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

  private async read(source: readonly number[], signal?: AbortSignal): Promise<Encoding> {
    const text = source.join();
    if (this.last?.text === text) return this.last;
    // The unknown piece keeps the graph's input from being empty.
    const own = [...new Set([TITLE_UNKNOWN, ...source])].filter((piece) => !this.usualPieces.has(piece));
    const choices = [...this.usualPieces, ...own];
    const inputs = { pieces: this.graphs.ints(source, [1, source.length]), own: this.graphs.ints(own) };
    return (this.last = { text, choices, encoded: await this.graphs.run('title-encoder', inputs, signal) });
  }

  async start(source: readonly number[], signal?: AbortSignal): Promise<TitleStep> {
    const { graphs } = this;
    const { choices, encoded } = await this.read(source, signal);
    const [tables, size] = [Object.keys(encoded).length - 1, encoded.own_vectors.dims[0]];
    const cache = new BeamCache(tables, size);
    return async (beams) => {
      const inputs: Tensors = {
        ...encoded,
        previous: graphs.ints(beams.map((beam) => beam.last)),
        distances: graphs.ints(cache.branch(beams.map((beam) => beam.parent)), [
          beams.length,
          cache.rows + beams.length,
        ]),
      };
      for (let table = 0; table < tables; table++)
        inputs[`past_${table}`] = graphs.floats(cache.table(table), [cache.rows, size]);
      const outputs = await graphs.run('title-decoder', inputs, signal);
      cache.append(floatsOf(outputs.fresh));
      const [chances, places, count] = [floatsOf(outputs.best), intsOf(outputs.best_places), outputs.best.dims[1]];
      return beams.map((_, row) =>
        Array.from({ length: count }, (_, rank) => ({
          piece: choices[places[row * count + rank]],
          logChance: chances[row * count + rank],
        })),
      );
    };
  }
}
