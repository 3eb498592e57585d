import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CONVENTIONS, NO_FIELD, type Convention } from '../../src/manuscript/latex/conventions';
import { DIALECTS } from '../../src/manuscript/markdown/dialects';
import { latex, Project, raw, sides } from './project';

const TITLE = raw`\title{T}`;
const ABSTRACT = raw`\begin{abstract}⏎Text.⏎\end{abstract}`;
const keywords = (list: string, name = 'keywords'): string => `\\${name}{${list}}`;
const block = (list: string, name = 'keywords'): string => raw`\begin{${name}}⏎${list}⏎\end{${name}}`;

const inPreamble = (list: string): string => raw`${TITLE}⏎${list}⏎\begin{document}⏎\maketitle⏎${ABSTRACT}`;
const beforeMaketitle = (list: string): string => raw`${TITLE}⏎\begin{document}⏎${list}⏎\maketitle⏎${ABSTRACT}`;
const afterAbstract = (list: string): string => raw`${TITLE}⏎\begin{document}⏎\maketitle⏎${ABSTRACT}⏎${list}`;
const inAbstract = (list: string): string =>
  raw`${TITLE}⏎\begin{document}⏎\maketitle⏎\begin{abstract}⏎Text.⏎${list}⏎\end{abstract}`;

/** The class or package as a document names it, and where a new list of "a" and "b" goes. */
const NEW_LISTS: [string, (list: string) => string, string][] = [
  ['IEEEtran', afterAbstract, block('a, b.', 'IEEEkeywords')],
  ['acmart', beforeMaketitle, keywords('a, b')],
  ['elsarticle', afterAbstract, block(raw`a \sep b`, 'keyword')],
  ['cas-dc', beforeMaketitle, block(raw`a \sep b`)],
  ['styles/llncs', inAbstract, keywords(raw`a \and b`)],
  ['svjour3', inAbstract, keywords(raw`a \and b`)],
  ['lni', afterAbstract, block(raw`a \and b`)],
  ['jmlr', afterAbstract, block('a, b')],
  ['+spconf', afterAbstract, block('a, b')],
  ['sn-jnl', beforeMaketitle, keywords('a, b')],
  ['aastex631', afterAbstract, keywords('a --- b')],
  ['mnras', afterAbstract, block('a -- b')],
  ['aa', beforeMaketitle, keywords('a -- b')],
  ['gji', afterAbstract, block('a; b')],
  ['revtex4-2', beforeMaketitle, keywords('a, b')],
  ['achemso', inPreamble, keywords('a, b')],
  ['apa7', inPreamble, keywords('a, b')],
  ['lipics-v2021', inPreamble, keywords('a, b')],
  ['jss', inPreamble, keywords('a, b', 'Keywords')],
  ['sigchi', afterAbstract, keywords('a; b')],
  ['Definitions/mdpi', inPreamble, keywords('a; b', 'keyword')],
  ['aomart', inPreamble, raw`\keyword{a}⏎\keyword{b}`],
  ['imsart', afterAbstract, block(raw`\kwd{a}⏎\kwd{b}`, 'keyword')],
  ['amsart', beforeMaketitle, keywords('a, b')],
  ['asmeconf', inAbstract, keywords('a, b')],
  ['spie', afterAbstract, keywords('a, b')],
  ['beilstein', afterAbstract, keywords('a; b')],
  ['+cmpj3', inPreamble, keywords('a, b', 'Keywords')],
  ['ascelike', afterAbstract, keywords('a, b', 'KeyWords')],
  ['jpsj2', inPreamble, keywords('a, b', 'kword')],
  ['ejpecp', inPreamble, keywords('a ; b', 'KEYWORDS')],
  ['unheard-of', afterAbstract, raw`⏎\noindent\textbf{Keywords:} a, b`],
];

describe('a missing list', () => {
  it.each(NEW_LISTS)('is created as %s has it', (name, place, list) => {
    const head = name.startsWith('+')
      ? raw`\documentclass{article}\usepackage{url, ${name.slice(1)}}`
      : raw`\documentclass{${name}}`;
    const [before, after] = sides(
      raw`${head}⏎% \keywords{old}⏎${place('§').replace('\n§', `«→\n${list}»`)}⏎⏎\end{document}⏎`,
    );
    expect(new Project({ 'main.tex': before }).add('a', 'b').text).toBe(after);
  });

  it('is tested for every row of the table', () => {
    expect(NEW_LISTS).toHaveLength(CONVENTIONS.length + 1);
  });

  it.each([
    ['acmart', raw`${ABSTRACT}«→⏎\keywords{a}»⏎\maketitle`],
    ['IEEEtran', raw`\IEEEtitleabstractindextext{%⏎${ABSTRACT}«→⏎${block('a.', 'IEEEkeywords')}⏎»}⏎\maketitle`],
    ['elsarticle', raw`\begin{frontmatter}⏎${TITLE}⏎«→${block('a', 'keyword')}⏎»\end{frontmatter}`],
    ['llncs', raw`\begin{abstract}Text.«→⏎\keywords{a}⏎»\end{abstract}`],
    ['unheard-of', raw`${ABSTRACT}⏎\maketitle % top«→⏎⏎\noindent\textbf{Keywords:} a⏎»⏎Text.`],
    ['article', raw`\newcommand{\keywords}[1]{\textbf{Keywords:} #1}⏎${ABSTRACT}«→⏎⏎\keywords{a}»`],
  ])('fits the layout of this %s', (documentClass, change) => {
    const [before, after] = sides(change).map((front) => latex(front, { documentClass }));
    expect(before.add('a').text).toBe(after.text);
  });
});

describe('docs/manuscripts.md', () => {
  const page = readFileSync('docs/manuscripts.md', 'utf8');
  const tableUnder = (heading: string): string[][] =>
    (page.split(`\n### ${heading}\n`)[1].match(/(?:^\|.*\n)+/m)?.[0] ?? '')
      .trim()
      .split('\n')
      .slice(2)
      .map((row) =>
        row
          .split('|')
          .slice(1, -1)
          .map((cell) => cell.trim()),
      );
  const code = (text: string): string => (text.trim() ? `\`${text.trim()}\`` : 'none');

  function limits(rules: Convention['rules'] = {}): string {
    const { min, max, advised, alphabetical, capitalInitials } = rules;
    const count = min && max ? `${min} to ${max}` : min ? `at least ${min}` : max && `at most ${max}`;
    const parts = [
      count && count + (advised ? ' advised' : ''),
      alphabetical && 'alphabetical',
      capitalInitials && 'capital initials',
    ];
    return parts.filter(Boolean).join(', ');
  }

  function markup({ command, environment, itemCommand }: Convention): string {
    const inner = itemCommand ? [`one \`\\${itemCommand}{}\` per item`] : command ? [`\`\\${command}{}\``] : [];
    return (
      [...inner, ...(environment ? [`\`${environment}\` environment`] : [])].join(' in ') ||
      '`\\textbf{Keywords:}` line'
    );
  }

  it('lists the classes as the code has them', () => {
    const rows = [...CONVENTIONS, NO_FIELD].map((row) => [
      (row.names.join(', ') || 'any other') + (row.isPackage ? ' (package)' : ''),
      markup(row),
      code(row.separator),
      row.place,
      [row.printedBy && `before ${code(row.printedBy)}`, row.needs && `with ${code(row.needs.markup)}`]
        .filter(Boolean)
        .join(', '),
      limits(row.rules),
    ]);
    expect(tableUnder('LaTeX classes')).toEqual(rows);
  });

  it('lists the dialects as the code has them', () => {
    const rows = DIALECTS.map(({ name, key, form, separator, projectFile, rules }) => [
      name,
      form === 'line' ? '`**Keywords:**` line' : `\`${key}:\` ${form}`,
      form === 'line' || form === 'string' ? code(separator) : 'none',
      form === 'line' ? 'after abstract' : projectFile ? code(projectFile) : 'header',
      limits(rules),
    ]);
    expect(tableUnder('Markdown dialects')).toEqual(rows);
  });
});
