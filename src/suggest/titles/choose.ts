import type { AuthorStyle } from '../../core/author-style';
import { isTitleCased, PaperText } from '../../core/paper-text';
import { stemKey, stems } from '../../core/stem';
import type { Paper, Title } from '../../core/suggestion';
import { isStopWord, wordsOf } from '../../core/words';
import { isFaultyTitle } from './faults';

const TITLES = 5;
/** The most that two titles may overlap. The later limits apply only while there are too few titles. */
const OVERLAP_LIMITS = [0.7, 0.8, 0.9];
const KEYWORD_BONUS = 0.1;

interface Draft {
  text: string;
  contentStems: string[];
  merit: number;
}

/** The F1 of two bags of words. */
function overlap(a: readonly string[], b: readonly string[]): number {
  const unmatched = [...b];
  for (const word of a) {
    const at = unmatched.indexOf(word);
    if (at >= 0) unmatched.splice(at, 1);
  }
  return (2 * (b.length - unmatched.length)) / Math.max(1, a.length + b.length);
}

function contentStems(title: string): string[] {
  return stems(
    wordsOf(title)
      .map((word) => word.text.toLowerCase())
      .filter((word) => !isStopWord(word))
      .join(' '),
  );
}

function tidy(draft: string): string {
  return draft
    .replace(/\s+/g, ' ')
    .replace(/ (?=[:,;?])/g, '')
    .replace(/^[ .:,;-]+|[ .]+$/g, '');
}

function keywordShare(title: string, keywords: readonly string[]): number {
  const key = ` ${stemKey(title)} `;
  return keywords.filter((keyword) => key.includes(` ${stemKey(keyword)} `)).length / Math.max(1, keywords.length);
}

function differentTitles(drafts: readonly Draft[], present: string): Draft[] {
  const presentStems = contentStems(present);
  const chosen: Draft[] = [];
  for (const limit of OVERLAP_LIMITS) {
    for (const draft of drafts) {
      const others = [presentStems, ...chosen.map((other) => other.contentStems)];
      const isNew = others.every((other, i) => overlap(draft.contentStems, other) <= (i === 0 ? 0.9 : limit));
      if (isNew && chosen.length < TITLES) chosen.push(draft);
    }
  }
  return chosen.sort((a, b) => b.merit - a.merit);
}

/** Title case, unless the present title shows sentence case, in which a subtitle may start in lower case too. */
function caseLike(present: string, title: string, style: AuthorStyle): string {
  if (isTitleCased(present)) return style.inCase(title, 'title');
  const parts = /: \p{Ll}+(?: |$)/u.test(present) ? [title] : title.split(/(?<=[:.] )/);
  return parts.map((part) => style.inCase(part, 'sentence')).join('');
}

/** Up to five sound and different titles from the model's drafts, best first. */
export function chooseTitles(drafts: readonly Title[], paper: Paper, style: AuthorStyle): Title[] {
  const source = { text: style.text, keywords: new PaperText({ title: '', abstract: paper.known.join(', ') }) };
  const bags = drafts.map((draft) => stems(draft.text));
  const sound = drafts
    .map((draft) => style.natural(tidy(draft.text)))
    .filter((text) => !isFaultyTitle(text, source))
    .map((text) => {
      const bag = stems(text);
      const agreement = bags.reduce((sum, other) => sum + overlap(bag, other), 0) / bags.length;
      const merit = (1 - KEYWORD_BONUS) * agreement + KEYWORD_BONUS * keywordShare(text, paper.known);
      return { text, contentStems: contentStems(text), merit };
    })
    .sort((a, b) => b.merit - a.merit);
  return differentTitles(sound, paper.title).map(({ text, merit }) => ({
    text: caseLike(paper.title, text, style),
    score: merit,
  }));
}
