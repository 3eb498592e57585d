import { raw } from '../manuscript/project';

/** The least that a class needs to print a title and an abstract. It has no keyword list. */
export interface Sample {
  /** The file that TeX must have. */
  needs: string;
  source: string;
}

const TITLE = raw`\title{Salt Marshes}`;
const TEXT = 'Tides flood the marsh twice a day.';
const ABSTRACT = raw`\begin{abstract}⏎${TEXT}⏎\end{abstract}`;
const AUTHOR = raw`\author{Author}`;
const PLACE = raw`\affiliation{Institute}`;
const NATBIB = raw`\usepackage{natbib}`;
const USUAL = [TITLE, AUTHOR, raw`\maketitle`, ABSTRACT];
const ABSTRACT_FIRST = [TITLE, AUTHOR, ABSTRACT, raw`\maketitle`];

function sample(head: string, preamble: string[], front: string[]): Sample {
  const [, kind, name] = [...head.matchAll(/\\(documentclass|usepackage)(?:\[.*?\])?\{(.*?)\}/g)].at(-1) ?? [];
  const body = [raw`\section{Introduction}`, 'The study begins here.', raw`\end{document}⏎`];
  const source = [head, ...preamble, raw`\begin{document}`, ...front, '', ...body].join('\n');
  return { needs: `${name}.${kind === 'usepackage' ? 'sty' : 'cls'}`, source };
}

const of = (name: string, options = ''): string => `\\documentclass${options && `[${options}]`}{${name}}`;

/** By the name in the table of conventions. */
export const DOCUMENTS: Record<string, Sample> = {
  article: sample(
    of('article'),
    [raw`\usepackage[T1]{fontenc}\usepackage{lmodern,hyperref}\hypersetup{pdftitle={Salt Marshes}}`],
    USUAL,
  ),
  IEEEtran: sample(of('IEEEtran', 'conference'), [], USUAL),
  'IEEEtran compsoc': sample(
    of('IEEEtran', 'journal,compsoc'),
    [],
    [TITLE, AUTHOR, raw`\IEEEtitleabstractindextext{%⏎${ABSTRACT}}`, raw`\maketitle`],
  ),
  acmart: sample(of('acmart', 'sigconf'), [], ABSTRACT_FIRST),
  elsarticle: sample(of('elsarticle'), [], [raw`\begin{frontmatter}`, TITLE, AUTHOR, ABSTRACT, raw`\end{frontmatter}`]),
  'cas-dc': sample(
    of('cas-dc'),
    [NATBIB],
    [raw`\shorttitle{Marshes}\shortauthors{Author}`, raw`\title[mode=title]{Salt Marshes}`, ...ABSTRACT_FIRST.slice(1)],
  ),
  'cas-sc': sample(
    of('cas-sc'),
    [NATBIB],
    [raw`\shorttitle{Marshes}\shortauthors{Author}`, raw`\title[mode=title]{Salt Marshes}`, ...ABSTRACT_FIRST.slice(1)],
  ),
  llncs: sample(of('llncs'), [], [raw`\institute{Institute}`, ...USUAL]),
  lni: sample(
    of('lni', 'english'),
    [],
    [raw`\title[Marshes]{Salt Marshes}`, raw`\author[Author]{Author}`, ...USUAL.slice(2)],
  ),
  jmlr: sample(of('jmlr', 'pmlr'), [TITLE, raw`\author{\Name{First Author}}`], USUAL.slice(2)),
  'oup-authoring-template': sample(
    of('oup-authoring-template', 'unnumsec,webpdf,contemporary,large'),
    [],
    [
      raw`\journaltitle{Journal}\DOI{0}\copyrightyear{2024}\pubyear{2024}\access{0}\appnotes{Paper}\firstpage{1}`,
      raw`\title[Marshes]{Salt Marshes}`,
      raw`\author[1]{Author}\authormark{Author}\address[1]{Institute}`,
      raw`\abstract{${TEXT}}`,
      raw`\maketitle`,
    ],
  ),
  aastex: sample(of('aastex631'), [], [TITLE, AUTHOR, PLACE, ABSTRACT]),
  mnras: sample(of('mnras'), [raw`\title[Marshes]{Salt Marshes}`, raw`\author[Author]{Author}`], USUAL.slice(2)),
  revtex: sample(of('revtex4-2', 'aps,prb'), [], [TITLE, AUTHOR, PLACE, ABSTRACT, raw`\maketitle`]),
  achemso: sample(of('achemso', 'journal=jacsat'), [AUTHOR, PLACE, TITLE], [ABSTRACT]),
  apa7: sample(
    of('apa7', 'jou'),
    [
      TITLE,
      raw`\shorttitle{Salt Marshes}\authorsnames{Author}\authorsaffiliations{Institute}`,
      raw`\abstract{${TEXT}}`,
    ],
    [raw`\maketitle`],
  ),
  apa6: sample(
    of('apa6', 'man'),
    [TITLE, raw`\shorttitle{Marshes}`, AUTHOR, PLACE, raw`\abstract{${TEXT}}`],
    [raw`\maketitle`],
  ),
  aomart: sample(of('aomart'), [TITLE, AUTHOR], ABSTRACT_FIRST.slice(2)),
  amsart: sample(of('amsart'), [], ABSTRACT_FIRST),
  amsproc: sample(of('amsproc'), [], ABSTRACT_FIRST),
  smfart: sample(of('smfart', 'english'), [raw`\usepackage{babel}`], ABSTRACT_FIRST),
  asmeconf: sample(
    of('asmeconf'),
    [],
    [TITLE, raw`\SetAuthors{Author\affil{1}}\SetAffiliation{1}{Institute}`, ...USUAL.slice(2)],
  ),
  spie: sample(of('spie'), [TITLE, AUTHOR], USUAL.slice(2)),
  beilstein: sample(of('beilstein'), [], [TITLE, raw`\author*{Author}{author@example.org}`, PLACE, ...USUAL.slice(2)]),
  cmpj: sample(
    raw`${of('article')}\usepackage{cmpj3}`,
    [raw`\issue{2024}{1}{1}{1}\doinumber{0}`, raw`\title[Marshes]{Salt Marshes}`, AUTHOR, raw`\address{Institute}`],
    USUAL.slice(2),
  ),
  ascelike: sample(of('ascelike', 'Proceedings'), [], USUAL),
  jpsj: sample(of('jpsj2'), [TITLE, AUTHOR, raw`\inst{Institute}`, raw`\abst{${TEXT}}`], [raw`\maketitle`]),
  ejpecp: sample(
    of('ejpecp', 'ECP'),
    [
      raw`\SHORTTITLE{Salt Marshes}\TITLE{Salt Marshes}\AUTHORS{Author}\VOLUME{0}\YEAR{2024}\PAPERNUM{0}\DOI{0}`,
      raw`\ABSTRACT{${TEXT}}`,
    ],
    [],
  ),
};
