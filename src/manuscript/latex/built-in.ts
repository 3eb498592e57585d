import { DROPPED, literal } from '../text';
import { ACCENTS, MATH_SYMBOLS, TEXT_SYMBOLS, WORDS } from './symbols';

/** What a well-known command leaves in plain text. Any other command leaves its arguments. */
export interface BuiltIn {
  /** As `Syntax.call` takes it. */
  signature: string;
  /** With `#1` for the first argument. */
  body: string;
  /** What follows the command as part of it, such as a length. */
  tail?: RegExp;
  /** It is no part of the sentence, whatever the author redefines it to be. */
  isAside?: boolean;
}

const LENGTH = String.raw`[ \t]*[-+]?(?:[\d.]+ ?(?:true)?(?:pt|[cm]m|e[mx]|in|bp|pc|mu|sp|fil+)|[\d.]*\\[a-zA-Z]+)`;
const GLUE = new RegExp(String.raw`[ \t]*=?${LENGTH}(?:\s*(?:plus|minus)${LENGTH}){0,2}`, 'y');
const SPACE = /[ \t]*(?:\r\n?|\n)?[ \t]*/y;
const AFTER_DOTLESS = /(?<=\\[ij]) /y;

/** Notes on a title, which stay when the title is replaced. */
export const NOTES =
  'thanks footnote footnotemark footnotetext titlenote tnoteref tnotemark thanksref thanksmark fnref corref inst label';

const ROWS: [names: string, signature: string, body: string, more?: Partial<BuiltIn>][] = [
  ['footnotemark tnotemark thanksmark', 'o', '', { isAside: true }],
  ['lipsum blindtext', 'oo', ''],
  [NOTES, 'og', '', { isAside: true }],
  ['index nocite todo marginpar sout st deleted includegraphics orcidlink Sexpr', 'sog', '', { isAside: true }],
  [
    'cite citep citet citealp citealt citeauthor citeyear citeyearpar citenum Cite Citet Citep parencite textcite ' +
      'autocite footcite supercite Textcite Parencite Autocite citeA citeNP shortcite onlinecite newcite upcite ' +
      'ref eqref autoref cref Cref pageref nameref',
    'soog',
    DROPPED,
    { isAside: true },
  ],
  [
    'color pagestyle thispagestyle selectlanguage linespread setstretch phantom vphantom hphantom pagenumbering',
    'og',
    '',
  ],
  ['fontfamily fontseries fontshape hypersetup addvspace enlargethispage', 'g', ''],
  ['fontsize setlength addtolength setcounter addtocounter markboth', 'mg', ''],
  ['addcontentsline', 'ggg', ''],
  ['vspace hspace', 'sg', ' '],
  ['rule', 'ogg', ' '],
  ['vskip hskip', '', ' ', { tail: GLUE }],
  ['kern parindent parskip baselineskip leftskip rightskip', '', '', { tail: GLUE }],
  ['looseness penalty', '', '', { tail: /\s*=?\s*-?\d+/y }],
  ['\\ newline linebreak', 'so', ' '],
  [
    'par quad qquad enspace enskip space nobreakspace thinspace hfill smallskip medskip bigskip break and sep , ; : >',
    '',
    ' ',
  ],
  ['titlebreak titletag', '', ' '],
  ['item', 'o', ' #1 '],
  ['section subsection subsubsection paragraph', 'sog', ' #3 '],
  ['left right', '', '', { tail: /\./y }],
  ['- / ! @ xspace protect relax', '', ''],
  ['textcolor colorbox foreignlanguage href hyperlink raisebox scalebox parbox', 'ogg', '{#3}'],
  ['hyperref added highlight', 'og', '{#2}'],
  ['makebox framebox', 'oog', '{#3}'],
  ['resizebox', 'sggg', '{#4}'],
  ['texorpdfstring', 'gg', '{#1}'],
  ['replaced', 'ogg', '{#2}'],
  ['text mbox hbox url path', 'g', '{#1}'],
  ['doi', 'g', 'doi:#1'],
  ['enquote say', 'sg', '“#2”'],
  ['ensuremath', 'm', '{$#1$}'],
  ['textsuperscript', 'm', '{$^{#1}$}'],
  ['textsubscript', 'm', '{$_{#1}$}'],
  ['frac tfrac dfrac nicefrac sfrac', 'mm', '{#1}/{#2}'],
  ['sqrt', 'om', '√{#2}'],
  ['SI qty', 'ogg', '#2 #3'],
  ['SIrange qtyrange', 'oggg', '#2–#3 #4'],
  ['ion', 'gg', '#1 #2'],
  ['uat', 'gg', '#1 (#2)'],
  ['etal', '', 'et al.'],
];

function build(): Map<string, BuiltIn> {
  const table = new Map<string, BuiltIn>();
  const put = (name: string, builtIn: BuiltIn): unknown => table.has(name) || table.set(name, builtIn);
  for (const [names, signature, body, more] of ROWS) {
    for (const name of names.split(' ')) put(name, { signature, body, ...more });
  }
  for (const name of ' \t\r\n') put(name, { signature: '', body: ' ' });
  for (const name of '&%_#${}|') put(name, { signature: '', body: literal(name) });
  for (const [name, mark] of ACCENTS) put(name, { signature: 'm', body: `{#1${mark}}`, tail: AFTER_DOTLESS });
  for (const [name, text] of TEXT_SYMBOLS) put(name, { signature: '', body: literal(text), tail: SPACE });
  for (const [name, text] of [...WORDS, ...MATH_SYMBOLS]) put(name, { signature: '', body: literal(text) });
  for (const [name, text] of MATH_SYMBOLS) {
    if (/\p{sc=Greek}/u.test(text))
      for (const prefix of ['text', 'up']) put(prefix + name, { signature: '', body: text });
  }
  return table;
}

export const BUILT_IN: ReadonlyMap<string, BuiltIn> = build();
