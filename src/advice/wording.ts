import type { AuthorStyle } from '../core/author-style';
import { type Case, listCase } from '../core/casing';
import { PhraseSet } from '../core/phrase-forms';
import { hasOrdinaryEnding } from '../core/spelling';
import { type Check, fix, type Item, type Problem, removal, replacement } from './check';

const CASE_NAMES: Record<Case, string> = { lower: 'lower case', sentence: 'sentence case', title: 'title case' };

export const duplicateKeywords: Check = ({ document, items, style }) => {
  const earlier = new PhraseSet<Item>(style.acronyms);
  const problems: Problem[] = [];
  for (const item of items) {
    const phrase = style.natural(item.text);
    const first = earlier.find(phrase);
    if (!first) {
      earlier.add(phrase, item);
    } else if (first.text.toLowerCase() === item.text.toLowerCase()) {
      problems.push({ message: `"${item.text}" is listed twice.`, span: item.span, fixes: removal(document, item) });
    } else {
      const fixes = [...removal(document, item), ...removal(document, first)];
      problems.push({ message: `"${item.text}" is another form of "${first.text}".`, span: item.span, fixes });
    }
  }
  return problems;
};

/** "Rust" and "Spark" may be names, whatever the dictionary says, unless the text has them in lower case. */
function mayBeName(keyword: string, style: AuthorStyle): boolean {
  const lower = keyword.toLowerCase();
  return (
    /^\p{L}+$/u.test(keyword) &&
    !hasOrdinaryEnding(lower) &&
    !style.text.uses(lower).some((use) => use.text === use.lower)
  );
}

export const mixedCase: Check = ({ document, items, style }) => {
  const { rules } = document.manuscript;
  const cases = items.map((item) => style.casesOf(item.text));
  const usual = listCase(cases);
  const isDemanded = usual === 'lower' && rules?.capitalInitials === true;
  const wanted = isDemanded ? 'sentence' : usual;
  const strays = items
    .filter((item, i) => {
      if (cases[i].includes(wanted)) return false;
      if (items.length === 1) return isDemanded;
      return wanted !== 'lower' || !(mayBeName(item.text, style) || (i === 0 && cases[i].includes('sentence')));
    })
    .map((item) => ({ item, recased: style.inCase(style.natural(item.text), wanted) }))
    .filter(({ item, recased }) => recased !== item.text);
  const plans = strays.map(({ item, recased }) => replacement(document, item, recased));
  const isDistinct = new Set(strays.map(({ item }) => item.text)).size === strays.length;
  const fixAll =
    strays.length > 1 && isDistinct
      ? fix(`Put the whole list in ${CASE_NAMES[wanted]}`, () => ({
          edits: plans.flat().flatMap(({ plan }) => plan.edits),
          notices: [...new Set(plans.flat().flatMap(({ plan }) => plan.notices))],
        }))
      : [];
  return strays.map(({ item }, i) => ({
    message: isDemanded
      ? `${rules.name} asks for keywords that start with a capital, unlike "${item.text}".`
      : `"${item.text}" is not in ${CASE_NAMES[wanted]}, as the other keywords are.`,
    span: item.span,
    fixes: [...plans[i], ...fixAll],
  }));
};

export const outsideVocabulary: Check = async ({ document, items, options }) => {
  if (!options.outsideVocabulary || items.length === 0) return [];
  const outside = await options.outsideVocabulary(items.map((item) => item.text));
  const nearestOf = new Map(outside.map(({ keyword, nearest }) => [keyword, nearest]));
  const listed = new Set(items.map((item) => item.text.toLowerCase()));
  return items.flatMap((item) => {
    const nearest = nearestOf.get(item.text);
    if (!nearest) return [];
    const hint = nearest.length > 0 ? ` Nearest: ${nearest.map((term) => `"${term}"`).join(', ')}.` : '';
    const unlisted = nearest.filter((term) => !listed.has(term.toLowerCase()));
    return {
      message: `"${item.text}" is not in the venue's vocabulary.${hint}`,
      span: item.span,
      fixes: [...unlisted.flatMap((term) => replacement(document, item, term)), ...removal(document, item)],
    };
  });
};
