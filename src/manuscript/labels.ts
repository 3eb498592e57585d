import { matchAt } from './excerpt';

/** Sources of patterns, to be matched without regard to case. */
export const KEYWORD_LABEL = [
  String.raw`(?:(?:author|additional|some) )?key[ ~-]?(?:words?|phrases|terms)(?: (?:and|\\?&) phrases)?`,
  'index[ ~]terms|subject headings',
  String.raw`(?:schl(?:ü|\S{2,6}?)ssel|schlag|stich)w(?:ö|\S{1,6}?)rter?`,
  String.raw`mots[ ~-]cl(?:é|\S{1,6}?)f?s`,
  'palabras claves?|palavras[ -]chaves?|parole chiave|ключевые слова|关键[词字]|關鍵[詞字]|キーワード',
].join('|');

export const ABSTRACT_LABEL =
  'abstract|zusammenfassung|kurzfassung|résumé|resumen|resumo|riassunto|аннотация|摘要|概要';

export const CODES_LABEL = String.raw`(?:\d{4} )?(?:(?:AMS|MSC|JEL|PACS|CCS|OCIS)(?![a-z])|math(?:ematics|\.)? subj|(?:ACM|subject) class)`;

const SENTENCE = /[ \t]*\p{Lu}[^\s,;]*(?:[ \t]+[\p{L}\d][^\s,;]*){7}/uy;
const OPEN_END = /(?:[,;·•|–—-]|\\(?:sep|and))(?:\s|\\\\)*$/;

/** Whether text behind a label with no colon goes on as a sentence, as in "**Keywords** are chosen by authors". */
export function isSentence(text: string): boolean {
  return /^\s*(?:is|are|was|were|has|have|can|may|that|which|of|in|from|and)\s|\p{Ll}\.\s+\p{Lu}|(?:^|\s)(?:[^\s,;\\·–—-]+\s+){8}/u.test(
    text.slice(0, 2000),
  );
}

/** Whether the text below a label that stands alone is its list. After a colon and a blank line, one item is too few. */
export function looksLikeList(paragraph: string, label: string): boolean {
  const separators = paragraph.match(/[,;·]/g)?.length ?? 0;
  const isClosed = /\.\s*$/.test(paragraph.slice(-40));
  if (separators === 0 && /:[^]*\n\s*\n/.test(label)) return false;
  return (
    /^\p{L}/u.test(paragraph) && !isSentence(paragraph) && (separators > 1 || !(isClosed || paragraph.includes(':')))
  );
}

/** Whether a line of a list ends in a separator, so that the list goes on below. */
export function goesOn(line: string): boolean {
  return OPEN_END.test(line.slice(-40));
}

/**
 * Where a list behind a label ends at the latest. It may wrap, but not past its paragraph or closing full stop, nor into
 * a sentence or a line that `startsOther` matches.
 */
export function labelledListEnd(text: string, start: number, startsOther: RegExp): number {
  for (let from = start; ;) {
    const lineBreak = matchAt(/\r\n?|\n/g, text, from);
    if (!lineBreak) return text.length;
    const line = text.slice(from, lineBreak.index).slice(-40);
    from = lineBreak.index + lineBreak[0].length;
    const isOver =
      matchAt(/[ \t]*(?:[\r\n]|$)/y, text, from) ??
      matchAt(startsOther, text, from) ??
      (/\.\s*$/.test(line)
        ? !matchAt(/[ \t]*\p{Ll}/uy, text, from)
        : !goesOn(line) && (/<br ?\/?>\s*$/.test(line) || matchAt(SENTENCE, text, from)));
    if (isOver) return lineBreak.index;
  }
}
