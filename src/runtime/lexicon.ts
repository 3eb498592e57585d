import { memoize } from '../core/memo';
import type { ModelFolder } from './model-folder';
import { Terms } from './terms';
import { hashOf, normalise, tokensOf } from './tokens';

export const UNKNOWN = 0;
export const END = 1;
export const MAX_PHRASE_WORDS = 6;
/** How many of a word's pieces make its vector. */
export const WORD_PIECES = 5;

const MAX_PIECES = 768;
const MAX_TITLE_PIECES = 64;
const LONGEST_WORD = 40;

export interface SourceWord {
  /** In lower case. */
  text: string;
  written: string;
  /** The text since the word before; a line break at the start of the title and of the abstract. */
  gap: string;
  firstPiece: number;
  lastPiece: number;
}

/** As much of a paper as the encoder reads. */
export interface TokenizedPaper {
  pieces: number[];
  words: SourceWord[];
  titleWords: number;
  /** What is left of the abstract. */
  unread: string;
}

/** The encoder's word pieces, and the words that the decoders can write without copying. */
export class Lexicon {
  readonly words: string[] = [];
  readonly stemHashes: number[] = [];
  readonly wordIds = new Map<string, number>();
  readonly terms: Terms;
  private readonly pieceIds = new Map<string, number>();
  private readonly splitShort = memoize(20_000, (token) => this.longestPieces(token));

  constructor(folder: ModelFolder) {
    this.terms = new Terms(folder);
    folder.lines('pieces.txt').forEach((piece, id) => this.pieceIds.set(piece, id));
    for (const line of folder.lines('words.txt')) {
      const tab = line.indexOf('\t');
      const word = line.slice(0, tab);
      this.wordIds.set(word, this.words.push(word) - 1);
      this.stemHashes.push(hashOf(line.slice(tab + 1)));
    }
  }

  private mark(name: string): number {
    return this.pieceIds.get(`[${name}]`) ?? 0;
  }

  /** WordPiece, as BERT has it. */
  private longestPieces(token: string): number[] {
    const letters = [...token.normalize('NFD').replace(/\p{Mn}/gu, '')];
    const pieces = [];
    for (let start = 0, end = letters.length; start < letters.length;) {
      if (end === start || letters.length > LONGEST_WORD) return [this.mark('UNK')];
      const id = this.pieceIds.get((start ? '##' : '') + letters.slice(start, end).join(''));
      if (id !== undefined) pieces.push(id);
      [start, end] = id === undefined ? [start, end - 1] : [end, letters.length];
    }
    return pieces;
  }

  split(token: string): number[] {
    return token.length > 2 * LONGEST_WORD ? [this.mark('UNK')] : this.splitShort(token);
  }

  source(title: string, abstract: string): TokenizedPaper {
    const source: TokenizedPaper = { pieces: [this.mark('CLS')], words: [], titleWords: 0, unread: '' };
    this.append(source, normalise(title), MAX_TITLE_PIECES);
    source.titleWords = source.words.length;
    source.unread = this.append(source, normalise(abstract), MAX_PIECES);
    return source;
  }

  /** Returns the text that did not fit. */
  private append({ pieces, words }: TokenizedPaper, text: string, limit: number): string {
    let [wordEnd, rest] = [0, ''];
    for (const { text: lower, isWord, start, end } of tokensOf(text)) {
      const split = this.split(lower);
      if (pieces.length + split.length >= limit) {
        rest = text.slice(start);
        break;
      }
      const firstPiece = pieces.length;
      pieces.push(...split);
      if (!isWord || !split.length || lower.length > 2 * LONGEST_WORD) continue;
      const gap = wordEnd ? text.slice(wordEnd, start) : '\n';
      words.push({ text: lower, written: text.slice(start, end), gap, firstPiece, lastPiece: pieces.length - 1 });
      wordEnd = end;
    }
    pieces.push(this.mark('SEP'));
    return rest;
  }
}
