import type { AuthorStyle } from '../../core/author-style';
import { isTitleCased, PaperText } from '../../core/paper-text';
import type { Paper, Title } from '../../core/suggestion';
import { isFaultyTitle } from './faults';
import { contentStems, type Draft, judgeOf, overlap } from './merit';
import { repair } from './repair';
import { announcedTitles, freshOpenings, topicTitles } from './reserves';

const TITLES = 5;
/** The most that two titles may overlap. The looser limits apply only while there are too few titles. */
const DIFFERENT = 0.7;
const FAIRLY_DIFFERENT = 0.8;
const SAME_TITLE = 0.9;
/** Further lists of topics are worse than a variant of a good title. */
const BEST_LISTINGS = 2;
const LEAST_ANNOUNCED_MERIT = 0.17;

export interface Reserves {
  /** The paper's best phrases. */
  topics(): Promise<string[]>;
  /** The model's titles that begin with these words. */
  finish(openings: readonly string[]): Promise<string[]>;
}

/** The present title counts with and without the name that opens it. */
function repeatsPresent(draft: Draft, present: string): boolean {
  return [present, present.replace(/^\S+: /, '')].some(
    (title) => overlap(draft.contentStems, contentStems(title)) > SAME_TITLE,
  );
}

/** An abstract also announces such things as "a two-step approach", of which the model's drafts say nothing. */
function namesSubject({ text, merit }: Draft): boolean {
  return text.includes(': ') || merit >= LEAST_ANNOUNCED_MERIT;
}

const byMerit = (a: Draft, b: Draft): number => b.merit - a.merit;

function addDifferent(chosen: Draft[], drafts: readonly Draft[], limit: number): void {
  for (const draft of drafts) {
    const isNew = chosen.every((other) => overlap(draft.contentStems, other.contentStems) <= limit);
    if (isNew && chosen.length < TITLES) chosen.push(draft);
  }
}

/** Title case, unless the present title shows sentence case, in which a subtitle may start in lower case too. */
function caseLike(present: string, title: string, style: AuthorStyle): string {
  if (isTitleCased(present)) return style.inCase(title, 'title');
  const parts = /: \p{Ll}+(?: |$)/u.test(present) ? [title] : title.split(/(?<=[:.] )/);
  return parts.map((part) => style.inCase(part, 'sentence')).join('');
}

/**
 * Up to five sound and different titles, best first. The model's drafts come before what the abstract announces,
 * and `reserves` is asked only where both together give too few.
 */
export async function chooseTitles(
  drafts: readonly Title[],
  paper: Paper,
  style: AuthorStyle,
  reserves: Reserves,
): Promise<Title[]> {
  const source = { text: style.text, keywords: new PaperText({ title: '', abstract: paper.known.join(', ') }) };
  const texts = drafts.map(({ text }) => text);
  const judge = judgeOf(drafts, paper, style.text);
  const sound = (lines: readonly string[]): Draft[] =>
    [...new Set(lines)]
      .flatMap((line) => {
        const text = style.natural(repair(line, style.text));
        return isFaultyTitle(text, source) ? [] : judge(text, line);
      })
      .filter((draft) => !repeatsPresent(draft, paper.title));

  const written = sound(texts).sort(byMerit);
  const chosen: Draft[] = [];
  addDifferent(chosen, written, DIFFERENT);
  if (chosen.length < TITLES)
    addDifferent(chosen, sound(announcedTitles(paper.abstract)).filter(namesSubject), DIFFERENT);
  addDifferent(chosen, written, FAIRLY_DIFFERENT);
  if (chosen.length < TITLES) {
    const topics = (await reserves.topics()).map((topic) => style.natural(topic));
    const finished = sound(
      await reserves.finish(
        freshOpenings(
          topics,
          chosen.map(({ text }) => text),
        ),
      ),
    ).sort(byMerit);
    const listings = sound(topicTitles(topics, texts));
    // Made to open with a word, the model often says it again.
    const fluent = finished.filter(({ repeats }) => repeats === 0);
    addDifferent(chosen, fluent, DIFFERENT);
    addDifferent(chosen, [...fluent, ...listings.slice(0, BEST_LISTINGS)], FAIRLY_DIFFERENT);
    addDifferent(chosen, [...written, ...fluent, ...listings, ...finished], SAME_TITLE);
  }
  // The order of choice is the order of trust, so no title scores above an earlier one.
  let score = 1;
  return chosen.map(({ text, merit }) => ({
    text: caseLike(paper.title, text, style),
    score: (score = Math.min(score, merit)),
  }));
}
