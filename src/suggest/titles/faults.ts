// What rules a draft out whatever the judge makes of it.
import type { PaperText } from '../../core/paper-text';
import { stems } from '../../core/stem';
import { hasBalancedBrackets, JOINING_WORDS, wordsOf } from '../../core/words';

const FEWEST_WORDS = 3;
const MOST_WORDS = 25;
/** The model reads a formula without its commands, and cannot write it back. */
const FORMULA = /[\\{}$<>^_|~`=\uFFFD]|\*\*|:\/\//u;
/** "Short- and long-term" is whole. */
const BROKEN_COMPOUND = /(?:^| )-\S|\S- (?!and |or |to )/;

/** Each part of "GPT-3" or "2.5" may occur in the manuscript without the whole. */
function inventsNumber(title: string, manuscript: PaperText): boolean {
  const compounds = title.match(/[\p{L}\d]+(?:[-.,]\d[\p{L}\d]*)+/gu) ?? [];
  return compounds.some((compound) => !manuscript.occurrences(wordsOf(compound).map(({ text }) => text)).length);
}

export function isMalformed(title: string, manuscript: PaperText): boolean {
  const length = stems(title).length;
  return (
    length < FEWEST_WORDS ||
    length > MOST_WORDS ||
    FORMULA.test(title) ||
    BROKEN_COMPOUND.test(title) ||
    title.split(': ').length > 2 ||
    !hasBalancedBrackets(title) ||
    /^[-:,]|[-:,;/&]$/.test(title) ||
    JOINING_WORDS.has(title.slice(title.lastIndexOf(' ') + 1)) ||
    inventsNumber(title, manuscript)
  );
}
