import { latexParser } from 'latex-utensils';
import { DROPPED, literal, restoreLiterals, tidy, type TextMode } from '../text';
import { Conditionals } from './conditionals';
import { expand, type Definitions } from './expand';
import { Macros } from './macros';
import { SUBSCRIPTS, SUPERSCRIPTS } from './symbols';
import { wellFormed } from './well-formed';

type Node = latexParser.Node;

const NO_MACROS = new Macros();
const NO_DEFINITIONS = { macros: NO_MACROS, conditionals: new Conditionals(NO_MACROS) };
const LIGATURES: Record<string, string> = { '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘' };
/** A formula that reads as a word or number, such as "k", "H2O", "(s,t)" or "95%". */
const WORD_LIKE = /^[∼≈]?[\p{L}\p{N}\p{M}(),.%°′×+⁺⁻/*∞-]{0,12}$/u;
const PARSER_TIME_LIMIT_MS = 2000;

export function plainText(source: string, mode: TextMode, definitions: Definitions = NO_DEFINITIONS): string {
  return tidy(convert(source, mode, definitions), mode);
}

/** Plain text that still has its literals and the marks of what was dropped. */
export function convert(source: string, mode: TextMode, definitions: Definitions = NO_DEFINITIONS): string {
  const expanded = expand(source, definitions)
    .replace(/ı(?=\p{M})/gu, 'i')
    .replace(/\{([\u0302\u0303])\}/g, (_, mark) => literal(mark === '\u0302' ? '^' : '~'))
    .replace(/---?|``|''|`/g, (ligature) => LIGATURES[ligature])
    .replaceAll('~', ' ');
  return /[\\{}$]/.test(expanded)
    ? wellFormed(expanded)
        .map((part) => parsed(part, mode))
        .join('')
    : expanded;
}

function parsed(source: string, mode: TextMode): string {
  if (!/[\\{$]/.test(source)) return source;
  try {
    return textOf(latexParser.parse(source, { timeout: PARSER_TIME_LIMIT_MS }).content, mode);
  } catch {
    return source.replace(/\\[a-zA-Z]*|[{}$^_]/g, '');
  }
}

function textOf(nodes: readonly Node[], mode: TextMode): string {
  return nodes.map((node) => textOfNode(node, mode)).join('');
}

function textOfNode(node: Node, mode: TextMode): string {
  switch (node.kind) {
    case 'text.string':
    case 'math.character':
      return node.content;
    case 'command':
      return textOf(node.args, mode);
    case 'arg.group':
      return textOf(node.content, mode);
    case 'inlineMath': {
      const formula = textOf(node.content, mode);
      return mode === 'plain' || WORD_LIKE.test(restoreLiterals(formula).trim()) ? formula : DROPPED;
    }
    case 'superscript':
    case 'subscript':
      return script(node.arg ? textOfNode(node.arg, mode) : '', node.kind === 'superscript' ? '^' : '_', mode);
    default:
      return ' ';
  }
}

function script(text: string, sign: '^' | '_', mode: TextMode): string {
  const small = [...restoreLiterals(text)].map((one) => (sign === '^' ? SUPERSCRIPTS : SUBSCRIPTS).get(one));
  if (!small.includes(undefined)) return small.join('');
  return mode === 'prose' || /^(?:st|nd|rd|th|TM)$/.test(text) ? text : sign + text;
}
