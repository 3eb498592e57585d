import { Excerpt, ExcerptBuilder, matchAt } from '../excerpt';
import { startsLine } from '../lines';
import { literal } from '../text';
import { wouldJoin } from './syntax';

const DEAD_ENVIRONMENT =
  /(?:comment|[BL]?[vV]erbatim(?:tab|write|Out)?|spverbatim|lstlisting|minted|alltt|filecontents|CCSXML|luacode|pycode|S(?:input|output)|Code(?:Input|Output)?)\*?/;
const SPECIAL = new RegExp(
  [
    String.raw`(?<comment>%[^\r\n]*(?:(?:\r\n|\r(?!\n)|\n)[ \t]*(?![\s]))?)`,
    String.raw`\\begin[ \t]*\{(?<environment>${DEAD_ENVIRONMENT.source})\}`,
    String.raw`(?<code>\\(?:[vV]erb\*?|lstinline(?:\[[^\]\r\n]{0,200}\])?|mintinline\{\w{1,30}\})(?:\{(?<braced>[^{}\r\n]{0,500})\}|(?<mark>[^\sa-zA-Z{}\\*])(?<marked>.{0,500}?)\k<mark>))`,
    String.raw`(?<address>\\(?:url|href|path|nolinkurl|doi)\{[^{}\s]{0,2000}\})`,
    String.raw`(?<chunk>^[ \t]*<<.{0,1000}>>=)`,
    String.raw`\\[\\%]`,
  ].join('|'),
  'gm',
);

/** A file without its comments, verbatim blocks and code chunks. Inline code and addresses are made literal. */
export function liveText(text: string, file: string): Excerpt {
  const source = Excerpt.of(text, file);
  const live = new ExcerptBuilder(wouldJoin);
  let kept = 0;
  for (let at = 0, match; (match = matchAt(SPECIAL, text, at));) {
    const { comment, environment, code, braced, marked, address, chunk } = match.groups ?? {};
    at = match.index + match[0].length;
    let replacement = '';
    if (environment) {
      const closing = `\\end{${environment}}`;
      const end = text.indexOf(closing, at);
      // Without an end, one in the middle of a line is part of a definition.
      if (end < 0 && !startsLine(text, match.index) && text[at] === '}') continue;
      at = end < 0 ? text.length : end + closing.length;
    } else if (chunk) {
      at = matchAt(/^[ \t]*@/gm, text, at)?.index ?? text.length;
      at = Math.min(text.indexOf('@', at) + 1 || text.length, text.length);
    } else if (code) {
      replacement = `{${literal(braced ?? marked).padStart(code.length - 2, '\u200B')}}`;
    } else if (address) {
      replacement = address.replace(/(?<!\\)(?:[%~_&^$-]|#(?!\d\}))/g, literal);
    } else if (!comment) continue;
    live.append(source, kept, match.index).append(Excerpt.of(replacement, file, match.index));
    kept = at;
  }
  return live.append(source, kept).build(source);
}
