import type { Title } from '../core/suggestion';
import { MAX_TITLE_PIECES, TITLE_END, TITLE_START, TITLE_UNKNOWN, type TitleModel } from './title-model';

export interface TitleSearch {
  /** How many beams run at once. */
  width: number;
  /** What a beam loses for each better beam that has the same words, and in part for one that shares some. */
  diversity: number;
  /** What a piece gains for being written, against beam search's liking for short titles. */
  lengthBonus: number;
}

export const TITLE_SEARCH: TitleSearch = { width: 14, diversity: 1.5, lengthBonus: 0.8 };
const MIN_PIECES = 3;
/** The share of the beams that must end. The last few ramble, and cost many steps. */
const ENOUGH = 0.75;

interface Beam {
  pieces: number[];
  last: number;
  parent: number;
  logChance: number;
}

function repeatsItself(pieces: readonly number[], next: number): boolean {
  const [a, b] = pieces.slice(-2);
  return pieces.some((piece, at) => piece === a && pieces[at + 1] === b && pieces[at + 2] === next);
}

function sharedOpening(a: readonly number[], b: readonly number[]): number {
  const shared = a.findIndex((piece, at) => piece !== b[at]);
  return (shared < 0 ? a.length : shared) / a.length;
}

/** The best beams, where each one taken lowers those that begin as it does. */
function pickDiverse(candidates: Beam[], count: number, diversity: number): Beam[] {
  const open = candidates.map((beam) => ({ beam, merit: beam.logChance }));
  const picked: Beam[] = [];
  while (picked.length < count && open.length) {
    const best = open.reduce((top, entry, at) => (entry.merit > open[top].merit ? at : top), 0);
    const [{ beam }] = open.splice(best, 1);
    picked.push(beam);
    for (const entry of open) entry.merit -= diversity * sharedOpening(entry.beam.pieces, beam.pieces);
  }
  return picked;
}

/** Diverse beam search. A beam that ends gives up its place. A draft's score is its geometric mean probability. */
export async function searchTitles(
  model: TitleModel,
  source: readonly number[],
  signal?: AbortSignal,
  search = TITLE_SEARCH,
): Promise<Title[]> {
  const step = await model.start(source, signal);
  const ended: Beam[] = [];
  let beams: Beam[] = [{ pieces: [], last: TITLE_START, parent: 0, logChance: 0 }];
  for (let length = 0; length < MAX_TITLE_PIECES && beams.length && ended.length < search.width * ENOUGH; length++) {
    const continuations = await step(beams);
    const candidates = beams.flatMap(({ pieces, logChance }, parent) =>
      continuations[parent]
        .filter(({ piece }) => piece !== TITLE_START && piece !== TITLE_UNKNOWN && !repeatsItself(pieces, piece))
        .filter(({ piece }) => piece !== TITLE_END || length >= MIN_PIECES)
        .map((next) => ({
          pieces: [...pieces, next.piece],
          last: next.piece,
          parent,
          logChance: logChance + next.logChance - (next.piece === TITLE_END ? search.lengthBonus : 0),
        })),
    );
    const picked = pickDiverse(candidates, search.width - ended.length, search.diversity);
    ended.push(...picked.filter((beam) => beam.last === TITLE_END));
    beams = picked.filter((beam) => beam.last !== TITLE_END);
  }
  return ended
    .map(({ pieces, logChance }) => ({
      text: pieces
        .slice(0, -1)
        .map((piece) => model.spell(piece))
        .join('')
        .trim(),
      score: Math.exp(logChance / pieces.length),
    }))
    .sort((a, b) => b.score - a.score);
}
