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

export const TITLE_SEARCH: TitleSearch = { width: 14, diversity: 5, lengthBonus: 0.8 };
const MIN_PIECES = 3;
const MOST_FINISHED_PIECES = 32;
/** The share of the beams that must end. The last few ramble, and cost many steps. */
const ENOUGH = 0.75;

interface Beam {
  pieces: number[];
  /** In lower case and without articles, which make no title a different one. */
  gist: string;
  last: number;
  parent: number;
  logChance: number;
}

function repeatsItself(pieces: readonly number[], next: number): boolean {
  const [a, b] = pieces.slice(-2);
  return pieces.some((piece, at) => piece === a && pieces[at + 1] === b && pieces[at + 2] === next);
}

function mayFollow(pieces: readonly number[], next: number, fewestPieces: number): boolean {
  if (next === TITLE_END) return pieces.length >= fewestPieces;
  return next !== TITLE_START && next !== TITLE_UNKNOWN && !repeatsItself(pieces, next);
}

function sharedOpening(a: string, b: string): number {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared / Math.max(1, a.length);
}

/** The best beams, where each one taken lowers those that begin as it does and rules out those of its gist. */
function pickDiverse(candidates: Beam[], count: number, diversity: number, ended: readonly Beam[]): Beam[] {
  let open = candidates
    .filter((beam) => beam.last !== TITLE_END || ended.every((other) => other.gist !== beam.gist))
    .map((beam) => ({ beam, merit: beam.logChance }));
  const picked: Beam[] = [];
  while (picked.length < count && open.length) {
    const { beam } = open.reduce((top, entry) => (entry.merit > top.merit ? entry : top));
    picked.push(beam);
    open = open.filter((entry) => entry.beam.gist !== beam.gist);
    for (const entry of open) entry.merit -= diversity * sharedOpening(entry.beam.gist, beam.gist);
  }
  return picked;
}

function gistAfter(gist: string, spelled: string): string {
  // Only the next word shows that "a" was an article and not the start of a longer word.
  return (spelled.startsWith(' ') ? gist.replace(/ (?:a|an|the)$/, '') : gist) + spelled.toLowerCase();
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
  let beams: Beam[] = [{ pieces: [], gist: '', last: TITLE_START, parent: 0, logChance: 0 }];
  for (let length = 0; length < MAX_TITLE_PIECES && beams.length && ended.length < search.width * ENOUGH; length++) {
    const continuations = await step(beams);
    const candidates = beams.flatMap(({ pieces, gist, logChance }, parent) =>
      continuations[parent]
        .filter(({ piece }) => mayFollow(pieces, piece, MIN_PIECES))
        .map((next) => ({
          pieces: [...pieces, next.piece],
          gist: gistAfter(gist, model.spell(next.piece)),
          last: next.piece,
          parent,
          logChance: logChance + next.logChance - (next.piece === TITLE_END ? search.lengthBonus : 0),
        })),
    );
    const picked = pickDiverse(candidates, search.width - ended.length, search.diversity, ended);
    ended.push(...picked.filter((beam) => beam.last === TITLE_END));
    beams = picked.filter((beam) => beam.last !== TITLE_END);
  }
  return ended
    .map(({ pieces, logChance }) => ({
      text: model.text(pieces.slice(0, -1)),
      score: Math.exp(logChance / pieces.length),
    }))
    .sort((a, b) => b.score - a.score);
}

/** The likeliest way on from each opening, piece by piece. One that does not end in time gives no title. */
export async function finishTitles(
  model: TitleModel,
  source: readonly number[],
  openings: readonly string[],
  signal?: AbortSignal,
): Promise<string[]> {
  const step = await model.start(source, signal);
  const lines = openings.map((opening) => ({ given: model.encode(opening), pieces: [] as number[], parent: 0 }));
  let open = lines;
  for (let length = 0; length < MOST_FINISHED_PIECES && open.length; length++) {
    const continuations = await step(
      open.map(({ pieces, parent }) => ({ last: pieces.at(-1) ?? TITLE_START, parent })),
    );
    open.forEach((line, row) => {
      const { given, pieces } = line;
      const best = continuations[row].find(({ piece }) => mayFollow(pieces, piece, given.length + MIN_PIECES));
      pieces.push(given[length] ?? best?.piece ?? TITLE_END);
      line.parent = row;
    });
    open = open.filter(({ pieces }) => pieces.at(-1) !== TITLE_END);
  }
  return lines.filter((line) => !open.includes(line)).map(({ pieces }) => model.text(pieces.slice(0, -1)));
}
