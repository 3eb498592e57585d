import type { ListRules } from '../core/manuscript';
import { holdsKey, stemKey } from '../core/stem';
import type { Keyphrase, Paper } from '../core/suggestion';
import type { Suggestions, Vocabulary } from '../protocol/worker';
import type { Caller } from './child/supervisor';
import type { Dismissals } from './dismissals';

export const SHOWN = 10;
const USUAL_LIST_LENGTH = 5;
const A_FEW = 3;

/** The keyphrases that the panel and the quick fixes share. The last answer is kept, since both ask again and again. */
export class SuggestionSource {
  private last?: { key: string; suggestions: Suggestions };

  constructor(
    private readonly models: Caller,
    private readonly dismissals: Dismissals,
  ) {}

  async get(root: string, paper: Paper, vocabulary?: Vocabulary, signal?: AbortSignal): Promise<Suggestions> {
    // In steps, so that most dismissals need no new ranking.
    const limit = SHOWN * (2 + Math.floor(this.dismissals.of(root).length / SHOWN));
    const params = { paper, limit, vocabulary };
    const key = JSON.stringify(params);
    const suggestions =
      this.last?.key === key ? this.last.suggestions : await this.models.call('keyphrases', params, signal);
    this.last = { key, suggestions };
    return { ...suggestions, keyphrases: this.dismissals.without(root, suggestions.keyphrases).slice(0, SHOWN) };
  }

  forget(): void {
    this.last = undefined;
  }
}

function holds(phrase: string, part: string): boolean {
  return holdsKey(stemKey(phrase), stemKey(part));
}

/** Enough to bring the list to a usual length, or else a few, within what the class allows. None is part of another. */
export function bestFew(ranked: readonly Keyphrase[], listed: number, rules?: ListRules): string[] {
  const wanted = Math.max(A_FEW, Math.max(USUAL_LIST_LENGTH, rules?.min ?? 0) - listed);
  const room = Math.max(0, (rules?.max ?? Infinity) - listed);
  const best: string[] = [];
  for (const { text } of ranked) if (!best.some((other) => holds(other, text) || holds(text, other))) best.push(text);
  return best.slice(0, Math.min(wanted, room));
}
