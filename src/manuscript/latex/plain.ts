import { latexParser } from 'latex-utensils';
import { literal, restoreLiterals, tidy } from '../text';
import { Conditionals } from './conditionals';
import { expand, type Definitions } from './expand';
import { Macros } from './macros';
import { SUBSCRIPTS, SUPERSCRIPTS } from './symbols';
import { wellFormed } from './well-formed';

type Node = latexParser.Node;

const NO_MACROS = new Macros();
const NO_DEFINITIONS = { macros: NO_MACROS, conditionals: new Conditionals(NO_MACROS) };
const LIGATURES: Record<string, string> = { '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘' };
const PARSER_TIME_LIMIT_MS = 2000;

export function plainText(source: string, definitions: Definitions = NO_DEFINITIONS): string {
  return tidy(convert(source, definitions));
}

/** Plain text that still has its literals and the marks of what was dropped. */
export function convert(source: string, definitions: Definitions = NO_DEFINITIONS): string {
  const expanded = expand(source, definitions)
    .replace(/ı(?=\p{M})/gu, 'i')
    .replace(/\{([\u0302\u0303])\}/g, (_, mark) => literal(mark === '\u0302' ? '^' : '~'))
    .replace(/---?|``|''|`/g, (ligature) => LIGATURES[ligature])
    .replaceAll('~', ' ');
  return /[\\{}$]/.test(expanded)
    ? wellFormed(expanded)
        .map((part) => parsed(part))
        .join('')
    : expanded;
}

function parsed(source: string): string {
  if (!source.includes('$')) return source.replace(/[{}]/g, '');
  try {
    return textOf(latexParser.parse(source, { timeout: PARSER_TIME_LIMIT_MS }).content);
  } catch {
    return source.replace(/\\[a-zA-Z]*|[{}$^_]/g, '');
  }
}

function textOf(nodes: readonly Node[]): string {
  return nodes.map((node) => textOfNode(node)).join('');
}

function textOfNode(node: Node): string {
  switch (node.kind) {
    case 'text.string':
    case 'math.character':
      return node.content;
    case 'command':
      return textOf(node.args);
    case 'arg.group':
    case 'inlineMath':
      return textOf(node.content);
    case 'superscript':
    case 'subscript':
      return script(node.arg ? textOfNode(node.arg) : '', node.kind === 'superscript' ? '^' : '_');
    default:
      return ' ';
  }
}

function script(text: string, sign: '^' | '_'): string {
  const small = [...restoreLiterals(text)].map((one) => (sign === '^' ? SUPERSCRIPTS : SUBSCRIPTS).get(one));
  if (!small.includes(undefined)) return small.join('');
  return /^(?:st|nd|rd|th|TM|[*∗†‡⋆])$/.test(text) ? text : sign + text;
}
