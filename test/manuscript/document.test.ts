import { describe, expect, it } from 'vitest';
import type { MarkupProblem, Span } from '../../src/core/manuscript';
import { header, latex, markdown, pathOf, Project, raw, sides } from './project';

const textAt = (project: Project, span?: Span): string => project.text.slice(span?.start, span?.end);

function fixed(project: Project, problem: MarkupProblem | undefined): Project {
  if (!problem?.fix) throw new Error('The problem or its fix is missing.');
  return project.apply(problem.fix.plan);
}

it('gives the place of each field', () => {
  const paper = latex(raw`\title{ A\thanks{x}}\begin{abstract} B. % c⏎D. \keywords{ e, \emph{f}. }\end{abstract}`);
  const { titleSpan, abstractSpan, list } = paper.document.manuscript;
  const spans = [titleSpan, abstractSpan, list?.span, ...(list?.items ?? []).map(({ span }) => span)];
  expect(spans.map((span) => textAt(paper, span))).toEqual([
    'A',
    'B. % c\nD.',
    raw` e, \emph{f}. `,
    'e',
    raw`\emph{f}`,
  ]);
});

it('gives the rules of the class, under its name', () => {
  expect(latex('', { documentClass: 'mnras' }).document.manuscript.rules).toMatchObject({
    name: 'mnras',
    min: 1,
    max: 6,
  });
  expect(latex('').document.manuscript.rules).toBeUndefined();
});

it('replaces and sorts in the list and its twin', () => {
  const paper = latex(raw`\keywords{z \and \emph{b} \and m.}\hypersetup{pdfkeywords={z, b, m}}`);
  expect(paper.apply(paper.document.replace('z', 'R&D')).text).toContain(
    raw`{R\&D \and \emph{b} \and m.}\hypersetup{pdfkeywords={R\&D, b, m}}`,
  );
  expect(paper.apply(paper.document.sort()).text).toContain(
    raw`{\emph{b} \and m \and z.}\hypersetup{pdfkeywords={b, m, z}}`,
  );
});

describe('mixed separators', () => {
  it.each([raw`\keywords{a«,→;» b«,→;» c; d}`, raw`\keywords{a \and b«;→ \and» c}`])('are made one in %j', (change) => {
    const [before, after] = sides(change).map((front) => latex(front));
    expect(fixed(before, before.document.mixedSeparators()).text).toBe(after.text);
  });

  it.each([raw`\keywords{a; b, c; d}`, raw`\keywords{Sun: a, b -- c}`, raw`\keywords{a, {b; c}}`])(
    'are not seen in %j',
    (front) => {
      expect(latex(front).document.mixedSeparators()).toBeUndefined();
    },
  );
});

describe('a list that the class will not print', () => {
  it.each([
    [raw`\documentclass{acmart}⏎\begin{document}⏎«→\keywords{a}⏎»\maketitle⏎«\keywords{a}⏎→»`, /before \\maketitle/],
    [raw`\documentclass{jss}⏎«→\Keywords{a}⏎»\begin{document}⏎«\Keywords{a}⏎→»`, /before \\begin\{document\}/],
    [
      raw`\documentclass{asmeconf}⏎\begin{abstract}⏎A.⏎«→\keywords{a}⏎»\end{abstract}⏎«\keywords{a}⏎→»`,
      /before \\end\{abstract\}/,
    ],
    [raw`\documentclass[«→showkeys,»aps]{revtex4-2}\keywords{a}\maketitle`, /option showkeys/],
    [raw`\documentclass«→[showkeys]»{revtex4-1}\keywords{a}\maketitle`, /option showkeys/],
    [
      raw`\documentclass[journal=jacsat]{achemso}⏎\keywords{a}⏎«→\setkeys{acs}{keywords = true}⏎»\begin{document}`,
      /keywords = true/,
    ],
  ])('is repaired in %j', (change, message) => {
    const [before, after] = sides(change).map((text) => new Project({ 'main.tex': text }));
    expect(before.document.unprinted()?.message).toMatch(message);
    expect(fixed(before, before.document.unprinted()).text).toBe(after.text);
    expect(after.document.unprinted()).toBeUndefined();
  });

  it('is not one that the style of an ACS journal prints', () => {
    expect(
      new Project({ 'main.tex': raw`\documentclass[journal=nalefd]{achemso}\keywords{a}` }).document.unprinted(),
    ).toBeUndefined();
  });

  it('gets a notice when it is created', () => {
    expect(latex(raw`\maketitle`, { documentClass: 'revtex4-2' }).document.add(['a']).notices).toEqual([
      expect.stringContaining('showkeys'),
    ]);
  });
});

describe('completing "R&D: x" at the cursor', () => {
  const complete = (marked: Project): [string, string] | undefined => {
    const [[name, text]] = Object.entries(marked.files);
    const paper = new Project({ [name]: text.replace('¦', '') });
    const site = paper.document.completionAt(pathOf(name), text.indexOf('¦'));
    const source = site?.format('R&D: x');
    return site && source
      ? [site.typed, paper.apply({ edits: [{ ...site.span, text: source }], notices: [] }).fields.keywords.join('|')]
      : undefined;
  };

  it.each<[Project, string, string]>([
    [latex(raw`\keywords{a, salt ma¦}`), 'salt ma', 'a|R&D: x'],
    [latex(raw`\keywords{salt ¦, b}`), 'salt ', 'R&D: x|b'],
    [latex(raw`\keywords{a \sep ¦}`), '', 'a|R&D: x'],
    [latex(raw`\keywords{¦}`), '', 'R&D: x'],
    [latex(raw`\kwd{a}\kwd{¦}`), '', 'a|R&D: x'],
    [header('keywords:\n  - a\n  - ¦'), '', 'a|R&D: x'],
    [header('keywords:\n  - a\n  - "sa¦"'), 'sa', 'a|R&D: x'],
    [header('keywords: [a, sa¦]'), 'sa', 'a|R&D: x'],
    [header('keywords: "a, ¦"'), '', 'a|R&D: x'],
    [markdown('**Keywords:** a, ¦'), '', 'a|R&D: x'],
  ])('in list %#', (project, typed, keywords) => {
    expect(complete(project)).toEqual([typed, keywords]);
  });

  it.each([
    latex(raw`\keywords{a}¦`),
    latex(raw`\keywords{a, % no¦⏎b}`),
    header('keywords: a, sa¦'),
    header('keywords:\n  - a # no¦'),
  ])('is not offered in text %#', (project) => {
    expect(complete(project)).toBeUndefined();
  });
});
