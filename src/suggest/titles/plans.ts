// Which titles to ask the model for: first one of each likely form, then one for each phrase that those leave out.
import { mean, share } from '../../core/arrays';
import { stems } from '../../core/stem';
import { FEWEST_WORDS, type FormEstimate, type TitleForm, type TitlePlan } from '../../runtime/title-plans';
import type { TitleDraft } from '../../runtime/title-search';
import { contentStems } from './grounding';

const FORM_PLANS = 3;
const PHRASE_PLANS = 4;
/** The model words these well only where the abstract calls for them. */
const LEAST_PROBABILITY: Partial<Record<TitleForm, number>> = { question: 0.25, finding: 0.1 };
/** The selector's probability for a word where the model has no selector. */
const UNSELECTED = 0.3;

export interface Topic {
  text: string;
  /** The probability that it is a keyword of the paper. */
  score: number;
}

function unnamedPlans(forms: readonly FormEstimate[]): TitlePlan[] {
  const fitting = forms.filter(
    ({ form, probability }) => form !== 'name' && probability >= (LEAST_PROBABILITY[form] ?? 0),
  );
  return fitting.length ? fitting.slice(0, FORM_PLANS) : [{ ...forms[0], form: 'topic' }];
}

export function formPlans(forms: readonly FormEstimate[], name?: TitlePlan['name']): TitlePlan[] {
  const estimate = forms.find(({ form }) => form === 'name') ?? forms[0];
  // A name and its long form fill a title of the usual length, before it says what the thing is for.
  const length = Math.min(estimate.length + 1, FEWEST_WORDS.length - 1);
  return [...(name ? [{ ...estimate, form: 'name' as const, length, name }] : []), ...unnamedPlans(forms)];
}

/** A phrase counts by the selector and the keyphrase ranker together, and by how much of it is still unsaid. */
export function phrasePlans(
  topics: readonly Topic[],
  { forms, selected }: { forms: readonly FormEstimate[]; selected: ReadonlyMap<string, number> },
  drafts: readonly TitleDraft[],
): TitlePlan[] {
  const said = drafts.map(({ text }) => new Set(stems(text)));
  const planned = new Set<string>();
  const weight = ({ text, score }: Topic): number => {
    const words = contentStems(text);
    const unsaid = (word: string): number => (planned.has(word) ? 0 : 1 - share(said, (title) => title.has(word)));
    return Math.sqrt(score * words.length) * mean(words, (word) => (selected.get(word) ?? UNSELECTED) * unsaid(word));
  };
  const usual = unnamedPlans(forms);
  const plans: TitlePlan[] = [];
  while (plans.length < PHRASE_PLANS) {
    const [best] = topics.filter((topic) => weight(topic) > 0).sort((a, b) => weight(b) - weight(a));
    if (!best) break;
    for (const word of contentStems(best.text)) planned.add(word);
    plans.push({ ...usual[plans.length % usual.length], phrase: best.text });
  }
  return plans;
}
