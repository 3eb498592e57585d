import { describe, expect, it } from 'vitest';
import { latex, raw, sides } from './project';

describe('adding "new"', () => {
  it.each([
    raw`\keywords{z, y«→, new»} % agreed`,
    raw`\keywords{z,y«→,new».}`,
    raw`\keywords{ z ; y«→ ; new» }`,
    raw`\keywords{z«→, new»}`,
    raw`\keywords{z; y«→; new»;}`,
    raw`\keywords{z\and y«→\and new»}`,
    raw`\keywords{z, y,⏎  x«→, new»}`,
    raw`\keywords{%⏎  z,%⏎  y«→,%⏎  new»%⏎}`,
    raw`\keywords{⏎  z, % first⏎  y«→,» % second«→⏎  new»⏎}`,
    raw`\keywords{z⏎  \and y«→⏎  \and new»}`,
    raw`\keywords{z, y«→, new»⏎% , x⏎}`,
    raw`\keywords{\textit{z, y«→, new»}}`,
    raw`\keywords{\textit{z}, \textit{y}«→, new»}`,
    raw`\keywords{z, y«→, new»\footnote{A, b.}}`,
    raw`\keywords{z --- y«→ --- new»}`,
    raw`\keywords{z $\cdot$ y«→ $\cdot$ new»}`,
    raw`\keywords{ant, Bee, «→new, »owl, yak}`,
    raw`\keywords{ant, bee, owl«→, new»}`,
    raw`\begin{keyword}⏎z \sep y«→ \sep new»⏎⏎\PACS 1 \sep 2⏎\end{keyword}`,
    raw`\begin{keyword}⏎  \kwd{z}⏎  \kwd{y} % last«→⏎  \kwd{new}»⏎\end{keyword}`,
    raw`\begin{keywords}⏎\item z⏎\item y«→⏎\item new»⏎\end{keywords}`,
    raw`\textbf{Keywords:} z, y«→, new» \\⏎Text`,
    raw`\textbf{Keywords:} z, y«→, new»⏎\listoffigures`,
    raw`{\bf Keywords: z, y«→, new»}`,
    raw`\def\mykeys{z«→, new»}\keywords{\mykeys}\hypersetup{pdfkeywords=\mykeys}`,
    raw`\def\tool{Ebb}\keywords{\tool«→, new»}`,
    raw`\def\tool{Ebb}\keywords{z, \tool{}«→, new»}`,
    raw`\def\both{z, y}\keywords{\both, x«→, new»}`,
    raw`\keywords{z \and y«→ \and new»}\hypersetup{pdfkeywords={Y; Z«→; new»}}`,
    raw`\keywords{z, y«→, new»}\hypersetup{pdfkeywords={z}}`,
    raw`\keywords{z, \iffalse x, \fi y«→, new»}`,
  ])('changes %j, and removing it restores the text', (change) => {
    const [before, after] = sides(change).map((front) => latex(front));
    expect(before.add('new').text).toBe(after.text);
    expect(after.remove('new').text).toBe(before.text);
  });

  it.each([
    raw`\keywords{«→new»}`,
    raw`\keywords{«, ,→new»}`,
    raw`\begin{keywords}⏎«→new⏎»\end{keywords}`,
    raw`\begin{keyword}⏎%% a \sep b⏎«→new⏎»\MSC 05C⏎\end{keyword}`,
    raw`\begin{keywords}⏎ «\sep \sep→new»⏎\end{keywords}`,
    raw`\begin{keyword}\kwd{«→new»}\kwd{}\end{keyword}`,
    raw`\textbf{Keywords:}«→ new»`,
    raw`\section*{Keywords}«→ new»`,
    raw`\def\mykeys{«→new»}\keywords{\mykeys}`,
  ])('fills the empty list %j', (change) => {
    const [before, after] = sides(change).map((front) => latex(front));
    expect(before.add('new').text).toBe(after.text);
  });
});

describe('writing a phrase', () => {
  it.each([
    ['& % _ # $ { }', raw`\& \% \_ \# \$ \{ \}`],
    ['~a^b\\c', raw`\textasciitilde{}a\textasciicircum{}b\textbackslash{}c`],
    ['Rössler RK4', 'Rössler RK4'],
    ['raise, repair', '{raise, repair}'],
    ['a; b', '{a; b}'],
    ['Acme Inc.', '{Acme Inc.}'],
    ['x--y', 'x-{}-y'],
    ['p < 1', raw`p \textless{} 1`],
    ['β-lactam CO₂', raw`$\beta$-lactam CO$_{2}$`],
    ['  two\n words ', 'two words'],
  ])('writes %j', (phrase, source) => {
    expect(latex(raw`\keywords{z, y}`).add(phrase).text).toBe(latex(raw`\keywords{z, y, ${source}}`).text);
  });

  it('writes Greek as typed where the document takes Unicode', () => {
    expect(latex(raw`\keywords{z}`, { preamble: raw`\usepackage{fontspec}` }).add('β').text).toContain('{z, β}');
  });

  it('needs no braces for a comma between semicolons', () => {
    expect(latex(raw`\keywords{z; y}`).add('a, b').text).toContain('{z; y; a, b}');
  });

  it('skips a duplicate with a notice, and adds the others', () => {
    const paper = latex(raw`\keywords{Poincar\'e⏎ map, CO$_2$}`);
    const plan = paper.document.add(['poincaré MAP', 'CO2', 'map', 'Map']);
    expect(paper.apply(plan).fields.keywords).toEqual(['Poincaré map', 'CO₂', 'map']);
    expect(plan.notices).toEqual(['poincaré MAP', 'CO2', 'Map'].map((phrase) => `"${phrase}" is already in the list.`));
  });
});

describe('removing "x"', () => {
  it.each([
    raw`\keywords{«x, →»a, b}`,
    raw`\keywords{a, «X, →»b}`,
    raw`\keywords{a«, \emph{x}→».}`,
    raw`\keywords{«x.→»}`,
    raw`\keywords{⏎  a \sep⏎  «x \sep⏎  →»b⏎}`,
    raw`\keywords{⏎  a, % first⏎«  x, % why⏎→»  b⏎}`,
    raw`\keywords{a«, x→»,⏎  b}`,
    raw`\keywords{«→{»a, b«; x→}»}`,
    raw`\begin{keywords}⏎«x⏎→»\end{keywords}`,
    raw`\keyword{a}⏎«\keyword{x}⏎→»\keyword{b}`,
    raw`\textbf{Keywords:} «x→»⏎⏎Text`,
    raw`\def\tool{x}\keywords{a«, \tool→»}`,
    raw`\keywords{«x, →»a«, x→»}\hypersetup{pdfkeywords={a«; x; x→»}}`,
  ])('changes %j', (change) => {
    const [before, after] = sides(change).map((front) => latex(front));
    expect(before.remove('x').text).toBe(after.text);
  });

  it('gives a notice where it is not listed', () => {
    expect(latex(raw`\keywords{x ray}`).document.remove(['x'])).toEqual({
      edits: [],
      notices: ['"x" is not in the list.'],
    });
  });
});

describe('setting the title "New"', () => {
  it.each([
    raw`\title[Short]{«Old\\⏎ One→New»\thanks{Grant {A}.}} % draft`,
    raw`\title[«Old→New»]{⏎  «\emph{O}ld→New»⏎}\titlerunning{«Old→New»}\shorttitle{«OLD→NEW»}\runtitle{Other}`,
    raw`\title{\vspace{1cm}\Large\bf «Old→New»\\⏎\thanks{A.}⏎}`,
    raw`\title{\textbf{\Large «Old→New»}\tnoteref{t}}`,
    raw`\title{\textbf{«Old→New»\thanks{A.}}}`,
    raw`\title{«Old→New»\footnote{A.}« One→»}`,
    raw`\title{«Old →New»% why⏎«One→»}`,
    raw`\title{«\texorpdfstring{$k$}{k}→New»}`,
    raw`\title{«→New»}\hypersetup{pdftitle={}}`,
    raw`\title{«Old→New»}\hypersetup{pdftitle=«Old→{New}», pdfauthor={Old}}\markboth{Me}{«Old→New»}`,
    raw`\title{«Old→New»}\title{«Old→New»}`,
    raw`\title{«Old→New»}\renewcommand{\shorttitle}{«Old→New»}`,
    raw`\def\mytitle{«Old→New»}\title{\mytitle\thanks{A.}}\hypersetup{pdftitle=\mytitle}`,
    raw`\def\tool{Ebb}\title{«\tool→New»}\begin{abstract}\tool\end{abstract}`,
    raw`\def\tool{Ebb}\title{«\tool{}: Old→New»}`,
    raw`\newif\ifanon\title{\ifanon Hidden\else «Old→New»\fi}`,
    raw`\title{«A \ifpdf B\else C\fi→New»}`,
    raw`«→\title{New}⏎»\maketitle`,
  ])('changes %j', (change) => {
    const [before, after] = sides(change).map((front) => latex(front));
    expect(before.setTitle('New').text).toBe(after.text);
  });

  it('keeps a bracket from ending the short title', () => {
    expect(latex(raw`\title[Old]{Old}`).setTitle('[F] & co').text).toContain(raw`\title[{[F] \& co}]{[F] \& co}`);
  });
});

describe('refusing', () => {
  it.each([
    [raw`\keywords{a, b⏎\maketitle`, /brace after \\keywords is not closed in main.tex/],
    [raw`\begin{keywords}a, b`, /has no \\end\{keywords\}/],
    [raw`\begin{abstract}Text`, /has no \\end\{abstract\}/],
    [raw`\keywords{a \iffalse b\fi c}`, /split by a conditional/],
    [raw`\keywords{\ifpdf a, b\else c, d\fi}`, /conditional/],
  ])('to add to %j', (front, message) => {
    expect(() => latex(front).add('new')).toThrow(message);
  });

  it.each([
    ['', /empty/],
    ['a\u0000b', /control character/],
    ['a'.repeat(1001), /limit of 1000/],
  ])('a phrase that is no text (%#)', (phrase, message) => {
    expect(() => latex(raw`\keywords{a}`).add('good', phrase)).toThrow(message);
  });

  it('to replace a title that is not closed', () => {
    expect(() => latex(raw`\title{Old⏎\maketitle`).setTitle('New')).toThrow(/not closed/);
  });
});
