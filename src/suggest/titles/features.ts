// What the judge knows of a draft. training/titles/judge.py fits the weights of these features.
import { mean, most, share, sum } from '../../core/arrays';
import { overlap } from '../../core/overlap';
import { stems } from '../../core/stem';
import type { ScoredDraft } from '../../runtime/title-likelihood';
import { contentStems, type Grounding, titleWords } from './grounding';
import type weights from './judge.json';

export type TitleFeatures = Record<Exclude<keyof typeof weights.soundness, 'bias'>, number>;

/** A title that is drawn out to its planned length goes wrong at its end. */
const TAIL_PIECES = 5;

const meanOf = (values: readonly number[]): number => mean(values, (value) => value);

/** Describes any of one paper's drafts, beside the others. */
export function featuresAmong(
  drafts: readonly ScoredDraft[],
  selected: ReadonlyMap<string, number>,
  grounding: Grounding,
): (draft: ScoredDraft) => TitleFeatures {
  const bestLogProbability = most(drafts, ({ likelihood }) => meanOf(likelihood.pieces));
  const draftStems = drafts.map(({ text }) => stems(text));
  const selectedTotal = Math.max(1, sum(selected.values()));

  return ({ text, plan, likelihood }) => {
    const [words, allStems, content] = [titleWords(text), stems(text), contentStems(text)];
    const distinct = [...new Set(content)];
    const selection = distinct.flatMap((word) => selected.get(word) ?? []);
    return {
      logProbability: sum(likelihood.pieces),
      behindBest: meanOf(likelihood.pieces) - bestLogProbability,
      tailLogProbability: meanOf(likelihood.pieces.slice(-TAIL_PIECES)),
      formLogProbability: likelihood.form,
      entropy: meanOf(likelihood.entropies),
      announcedName: Number(plan.name?.isAnnounced === true),
      guessedName: Number(plan.name?.isAnnounced === false),
      nameWithoutColon: Number(!plan.name && drafts.some((other) => text.startsWith(`${other.plan.name?.text} `))),
      subtitled: Number(plan.form === 'subtitle'),
      coversPhrase: Number(plan.phrase !== undefined),
      logWords: Math.log(words.length),
      repeatsWord: Number(content.length > distinct.length),
      echoes: Math.min(2, grounding.echoes(words)),
      newCompound: Math.min(1, grounding.newCompounds(words)),
      usedOnce: share(distinct, (word) => grounding.usesOf(word) === 1),
      selectedPrecision: meanOf(selection),
      selectedRecall: sum(selection) / selectedTotal,
      agreement: mean(draftStems, (other) => overlap(allStems, other)),
    };
  };
}
