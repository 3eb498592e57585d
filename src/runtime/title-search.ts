import { wordsOf } from '../core/words';
import {
  type Continuation,
  type EncodedSource,
  MAX_TITLE_PIECES,
  TITLE_END,
  TITLE_START,
  type TitleModel,
} from './title-model';
import { FEWEST_WORDS, piecesOf, type TitlePlan } from './title-plans';

const BEAMS_PER_PLAN = 2;
const MIN_WORDS = 4;
const LONGEST_REPEAT = 2;
// The model follows a plan only loosely, so the search leans the same way. Both are in nats.
const COVERING_BONUS = 1.5;
const MISSING_WORD_COST = 0.6;

/** Says which words a title may have. It is given runs of letters and digits, in lower case. */
export interface WordFilter {
  allows(word: string): boolean;
  allowsStart(letters: string): boolean;
}

export interface TitleConstraints extends WordFilter {
  /** In nats: what speaks against the title so far, beyond the model's own doubt. */
  costOf(title: string): number;
}

export interface TitleDraft {
  text: string;
  plan: TitlePlan;
}

interface Beam {
  /** The pieces that it must still read before it writes. */
  given: number[];
  last: number;
  parent: number;
  pieces: number[];
  text: string;
  /** The pieces of the plan's phrase that it has yet to write. */
  uncovered: number[];
  /** The constraints' cost of its text, which `score` includes. */
  cost: number;
  score: number;
}

/** By words, not pieces: a beam would die inside the second "methacrylate", which has no other spelling. */
function repeatsItself(words: readonly string[]): boolean {
  const ending = words.slice(-LONGEST_REPEAT - 1);
  return words.slice(0, -ending.length).some((_, at) => ending.every((word, i) => words[at + i] === word));
}

function keepsToWords(text: string, added: string, filter: WordFilter): boolean {
  const words = (text.replace(/^.*[^\p{L}\p{M}\p{N}]/u, '') + added).toLowerCase().split(/[^\p{L}\p{M}\p{N}]+/u);
  return words.every((word, i) => !word || (i === words.length - 1 ? filter.allowsStart(word) : filter.allows(word)));
}

/** The plan says whether there is a colon. Only a name may stand alone before one. */
function keepsToForm({ form }: TitlePlan, text: string, ends: boolean): boolean {
  const parts = text.trim().split(':');
  if (form === 'question') return parts.length <= 2 && (!ends || text.includes('?'));
  if (form === 'name') return parts.length === 2;
  if (form !== 'subtitle') return parts.length === 1;
  return parts.length === 1 ? !ends : parts.length === 2 && parts[0].includes(' ');
}

function extend(
  beam: Beam,
  next: Continuation,
  plan: TitlePlan,
  model: TitleModel,
  constraints: TitleConstraints,
): Beam[] {
  const { piece, logProbability } = next;
  const ends = piece === TITLE_END;
  const added = ends ? ' ' : model.spell(piece);
  const text = beam.text + added;
  const words = wordsOf(text.toLowerCase()).map((word) => word.text);
  // Marks, and the pieces for padding and the unknown, are spelled in angle brackets.
  const fits = ends
    ? words.length >= MIN_WORDS
    : beam.pieces.length < MAX_TITLE_PIECES && !added.includes('<') && !repeatsItself(words);
  if (!fits || !keepsToForm(plan, text, ends) || !keepsToWords(beam.text, added, constraints)) return [];
  const covers = piece === beam.uncovered[0];
  const missingWords = ends ? Math.max(0, FEWEST_WORDS[plan.length] - words.length) : 0;
  const cost = constraints.costOf(text) + missingWords * MISSING_WORD_COST;
  return [
    {
      ...beam,
      last: piece,
      pieces: [...beam.pieces, piece],
      text,
      uncovered: beam.uncovered.slice(Number(covers)),
      cost,
      score: beam.score + logProbability + (covers ? COVERING_BONUS : 0) + beam.cost - cost,
    },
  ];
}

/** A narrow beam search for each plan, all in the same steps. A beam that ends gives up its place. */
export async function searchTitles(
  model: TitleModel,
  source: EncodedSource,
  plans: readonly TitlePlan[],
  constraints: TitleConstraints,
): Promise<TitleDraft[]> {
  const searches = plans.map((plan) => {
    const { before, opening, phrase } = piecesOf(plan, model);
    const written = { pieces: opening, text: model.text(opening), uncovered: phrase };
    const beams: Beam[] = [
      { given: [...before, ...opening], last: TITLE_START, parent: 0, cost: 0, score: 0, ...written },
    ];
    return { plan, beams, ended: [] as Beam[] };
  });
  const step = source.start();
  for (let open = searches; open.length; open = open.filter(({ beams }) => beams.length)) {
    const rows = open.flatMap(({ beams }) => beams);
    const continuations = await step(rows);
    for (const search of open) {
      const best = search.beams
        .flatMap((beam) => {
          const [parent, [last, ...given]] = [rows.indexOf(beam), beam.given];
          if (last !== undefined) return { ...beam, parent, last, given };
          return continuations[parent].flatMap((next) =>
            extend({ ...beam, parent }, next, search.plan, model, constraints),
          );
        })
        .sort((a, b) => b.score - a.score)
        .slice(0, BEAMS_PER_PLAN - search.ended.length);
      const hasEnded = (beam: Beam): boolean => beam.last === TITLE_END;
      search.ended.push(...best.filter(hasEnded));
      search.beams = best.filter((beam) => !hasEnded(beam));
    }
  }
  return searches.flatMap(({ plan, ended }) => ended.map(({ text }) => ({ text: text.trim(), plan })));
}
