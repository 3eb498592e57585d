// What the judge knows of a draft. training/titles/judge.py fits the weights of these features.
import { mean, share, sum } from '../../core/arrays';
import { overlap } from '../../core/overlap';
import { stems } from '../../core/stem';
import type { ScoredDraft } from '../../runtime/title-likelihood';
import { contentStems, type Grounding } from './grounding';
import type weights from './judge.json';

export type TitleFeatures = Record<Exclude<keyof typeof weights.soundness, 'bias'>, number>;

/** Describes any of one paper's drafts, beside the others. */
export function featuresAmong(
  drafts: readonly ScoredDraft[],
  selected: ReadonlyMap<string, number>,
  grounding: Grounding,
): (draft: ScoredDraft) => TitleFeatures {
  const draftStems = drafts.map(({ text }) => stems(text));
  const selectedTotal = Math.max(1, sum(selected.values()));

  return ({ text, plan, logProbability }) => {
    const [allStems, content] = [stems(text), contentStems(text)];
    const distinct = [...new Set(content)];
    const selection = distinct.flatMap((word) => selected.get(word) ?? []);
    return {
      logProbability,
      announcedName: Number(plan.name?.isAnnounced === true),
      guessedName: Number(plan.name?.isAnnounced === false),
      logWords: Math.log(allStems.length),
      repeatsWord: Number(content.length > distinct.length),
      usedOnce: share(distinct, (word) => grounding.usesOf(word) === 1),
      selectedPrecision: mean(selection, (probability) => probability),
      selectedRecall: sum(selection) / selectedTotal,
      agreement: mean(draftStems, (other) => overlap(allStems, other)),
    };
  };
}
