import { literal } from '../text';

const TOKEN = /\\[a-zA-Z@]+|\\[^]?|\$\$?|[{}^_]|[^\\${}^_]+/g;
const MAX_NESTING = 6;

/**
 * Cuts expanded text into parts that the parser takes in linear time: braces and dollars are paired, nesting is
 * shallow, and all other text is literal. The parser throws on half-typed text, and backtracks at every open bracket.
 */
export function wellFormed(source: string): string[] {
  const parts: string[] = [];
  const tokens = source.match(TOKEN) ?? [];
  const lastDollar = tokens.findLastIndex((token) => token.startsWith('$'));
  let [part, depth] = ['', 0];
  /** The depth of braces at which the open formula began. */
  let formula: number | undefined;
  const closeFormula = (): void => {
    part += '{}$';
    formula = undefined;
  };
  const closeGroup = (): void => {
    if (formula === depth) closeFormula();
    if (depth-- <= MAX_NESTING) part += '}';
  };
  tokens.forEach((token, index) => {
    if (token === '{') {
      if (++depth <= MAX_NESTING) part += '{';
    } else if (token === '}') {
      if (depth > 0) closeGroup();
    } else if (/^(?:\$|\\[()[\]])/.test(token)) {
      if (formula === depth) closeFormula();
      else if (formula === undefined && (token[0] === '$' ? index < lastDollar : /[([]/.test(token))) {
        [part, formula] = [`${part}$`, depth];
      }
    } else if (token === '^' || token === '_') {
      part += formula !== undefined && !/^[\^_]/.test(tokens[index + 1] ?? '') ? token : literal(token);
    } else if (token.startsWith('\\')) {
      // An unknown command leaves only its arguments. With none, it may still be all of a superscript.
      if (/[\^_]$/.test(tokens[index - 1] ?? '') && tokens[index + 1] !== '{') part += '{}';
    } else {
      const text = formula === undefined ? token : token.replaceAll('&', '');
      part += text.replace(/\s+/g, ' ').replace(/[ ()[\]&#%|<>]/g, literal);
    }
    if (depth === 0 && formula === undefined && part !== '') {
      parts.push(part);
      part = '';
    }
  });
  while (depth > 0) closeGroup();
  if (formula !== undefined) closeFormula();
  return [...parts, part];
}
