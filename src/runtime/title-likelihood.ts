// A draft's own score flatters it, as its plan gave the model its length and a phrase. So each is read again without them.
import { last, sum } from '../core/arrays';
import { type Continuation, type EncodedSource, TITLE_END, TITLE_START, type TitleModel } from './title-model';
import type { TitleDraft } from './title-search';

export interface ScoredDraft extends TitleDraft {
  /** Of its pieces and its end, given only its form. In nats. */
  logProbability: number;
}

/** A piece that is not among the continuations is no likelier than the last of them. */
function logProbabilityOf(wanted: number, continuations: readonly Continuation[]): number {
  return (continuations.find(({ piece }) => piece === wanted) ?? last(continuations)).logProbability;
}

/** For each sequence, the continuations before each of its pieces. Sequences share the steps of a shared start. */
async function continuationsAlong(source: EncodedSource, sequences: readonly number[][]): Promise<Continuation[][][]> {
  const step = source.start();
  const readings = sequences.map((pieces) => ({ pieces, row: 0, seen: [] as Continuation[][] }));
  for (let open = readings, at = 0; open.length; at++, open = open.filter(({ pieces }) => at < pieces.length)) {
    const beams: { last: number; parent: number }[] = [];
    for (const reading of open) {
      const beam = { last: at ? reading.pieces[at - 1] : TITLE_START, parent: reading.row };
      const shared = beams.findIndex(({ last, parent }) => last === beam.last && parent === beam.parent);
      reading.row = shared < 0 ? beams.push(beam) - 1 : shared;
    }
    const continuations = await step(beams);
    for (const { seen, row } of open) seen.push(continuations[row]);
  }
  return readings.map(({ seen }) => seen);
}

export async function scoreDrafts(
  model: TitleModel,
  source: EncodedSource,
  drafts: readonly TitleDraft[],
): Promise<ScoredDraft[]> {
  const marks = drafts.map(({ plan }) => [plan.form, 'any-length', 'title'].flatMap((name) => model.mark(name) ?? []));
  const sequences = drafts.map(({ text }, i) => [...marks[i], ...model.encode(text), TITLE_END]);
  const continuations = await continuationsAlong(source, sequences);
  return drafts.map((draft, i) => {
    const logProbabilities = sequences[i].map((piece, at) => logProbabilityOf(piece, continuations[i][at]));
    return { ...draft, logProbability: sum(logProbabilities.slice(marks[i].length)) };
  });
}
