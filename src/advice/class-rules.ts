import type { ListRules, MarkupProblem } from '../core/manuscript';
import { type Check, fix, type Problem, removal } from './check';

const MOST_REMOVALS_OFFERED = 10;

function keywords(count: number): string {
  return `${count} ${count === 1 ? 'keyword' : 'keywords'}`;
}

function demand({ name, advised }: ListRules, verb: string): string {
  return `${name} ${advised ? 'advises' : verb}`;
}

export const keywordCount: Check = async ({ document, options }) => {
  const { rules, list, abstractSpan, titleSpan } = document.manuscript;
  const span = list?.span ?? abstractSpan ?? titleSpan;
  if (!rules || !span) return [];
  const items = (list?.items ?? []).map((item, index) => ({ ...item, index }));
  const has = `and the manuscript has ${items.length || 'none'}.`;

  if (rules.max !== undefined && items.length > rules.max) {
    const surplus = items.slice(rules.max).map(({ index }) => index);
    const fixes = [
      ...(surplus.length > 1
        ? fix(`Remove the last ${keywords(surplus.length)}`, () => document.removeAt(surplus))
        : []),
      ...items
        .slice(-MOST_REMOVALS_OFFERED)
        .toReversed()
        .flatMap((item) => removal(document, item)),
    ];
    return [{ message: `${demand(rules, 'allows')} at most ${keywords(rules.max)}, ${has}`, span, fixes }];
  }
  if (rules.min !== undefined && items.length < rules.min) {
    const phrases = ((await options.suggestions?.()) ?? []).slice(0, rules.min - items.length);
    const label = `Add ${phrases.map((phrase) => `"${phrase}"`).join(', ')}`;
    const fixes = phrases.length > 0 ? fix(label, () => document.add(phrases)) : [];
    return [{ message: `${demand(rules, 'asks for')} at least ${keywords(rules.min)}, ${has}`, span, fixes }];
  }
  return [];
};

export const keywordOrder: Check = ({ document }) => {
  const { rules, list } = document.manuscript;
  if (!rules?.alphabetical || !list) return [];
  const fixes = fix('Sort the keywords', () => document.sort());
  return fixes.length > 0
    ? [{ message: `${rules.name} asks for keywords in alphabetical order.`, span: list.span, fixes }]
    : [];
};

function asProblems(problem: MarkupProblem | undefined): Problem[] {
  return problem ? [{ message: problem.message, span: problem.span, fixes: problem.fix ? [problem.fix] : [] }] : [];
}

export const mixedSeparators: Check = ({ document }) => asProblems(document.mixedSeparators());

export const unprintedList: Check = ({ document }) => asProblems(document.unprinted());
