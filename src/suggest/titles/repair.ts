import { abbreviates } from '../../core/acronyms';
import type { PaperText } from '../../core/paper-text';

/** A draft that begins in the middle of a sentence. "In situ", "In search of" and "In vitro" do not. */
const LOOSE_START =
  /^(?:(?:and|or|of|for|with|by|this|these|in(?! (?:situ|vivo|vitro|silico|ovo|utero|search|praise|pursuit|defen[cs]e)\b)) )+/i;

/** The models read no formulae, so "equations of order $2s$" leaves "of order" dangling. */
function withoutLostFormula(draft: string, text: PaperText): string {
  return draft.replace(/ (of|in|with|for) (\p{Ll}+)$/u, (ending, preposition: string, word: string) => {
    const uses = text.occurrences([preposition, word]);
    const leadsToFormula = uses.every(([, use]) => {
      const next = text.words[use.index + 1];
      return (
        next !== undefined &&
        /^ [$\\]*$/.test(next.gap) &&
        (next.gap !== ' ' || /^(?:\d+\p{L}?|[^aA])$/u.test(next.text))
      );
    });
    return uses.length > 0 && leadsToFormula ? '' : ending;
  });
}

/** Mends the slips that leave a good title behind. */
export function repair(draft: string, text: PaperText): string {
  const tidied = draft
    .replace(/\s+/g, ' ')
    .replace(/ (?=[:,;?])/g, '')
    .replace(/^[ .:,;-]+|[ .]+$/g, '')
    .replace(/(?<=\p{L})--(?=\p{L})/gu, '–')
    .replace(/ -(?=\p{L})/gu, ' ')
    .replace(/^((?:an? |the )?[^\s,]+), and /i, '$1 and ')
    .replace(/ \((\p{Lu}\p{L}*\p{Lu}s?)\)/gu, (bracket, acronym: string, at: number, line: string) => {
      const before = line.slice(0, at).split(' ');
      return before.some((_, i) => abbreviates(acronym, before.slice(i).join(' '))) ? '' : bracket;
    })
    .replace(LOOSE_START, '');
  return withoutLostFormula(tidied, text);
}
