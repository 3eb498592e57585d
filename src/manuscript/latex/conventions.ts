import type { ListRules } from '../../core/manuscript';

export type Place = 'preamble' | 'before maketitle' | 'after abstract' | 'end of abstract';

/** How a class declares its keywords. It gives the form of a new list; a list that exists keeps its own. */
export interface Convention {
  /** A folder before the name and a version after it are ignored. The first is the name that authors see. */
  names: string[];
  /** The names are those of packages. */
  isPackage?: boolean;
  /** With neither a command nor an environment, the list is a line behind a bold label. */
  command?: string;
  environment?: string;
  /** Each keyword has this command to itself. */
  itemCommand?: string;
  /** With its spaces. */
  separator: string;
  closingStop?: boolean;
  place: Place;
  /** What prints the list, which must therefore come before it. */
  printedBy?: '\\maketitle' | '\\begin{document}' | '\\end{abstract}' | '\\end{frontmatter}' | '\\printkeywords';
  /** The class option or line without which the list is not printed, unless the document matches `met`. */
  needs?: { markup: string; place: Place | 'class options'; met: RegExp };
  /** Commands for the title and the abstract, other than `\title` and those with "abstract" in their name. */
  title?: string;
  abstract?: string;
  /** Commands that repeat the list or the title. */
  twins?: { list?: string; title?: string };
  rules?: Omit<ListRules, 'name'>;
}

const KEYWORDS = { command: 'keywords', separator: ', ' };
const STORED = { ...KEYWORDS, place: 'before maketitle', printedBy: '\\maketitle' } as const;
const IN_PREAMBLE = { ...KEYWORDS, place: 'preamble', printedBy: '\\maketitle' } as const;
const BELOW = { ...KEYWORDS, place: 'after abstract' } as const;
const BLOCK = { environment: 'keywords', separator: ', ', place: 'after abstract' } as const;

/** The setting, or one of the journals whose style makes it. */
const ACS_PRINTS_KEYWORDS = new RegExp(
  String.raw`\bkeywords\s*=\s*true|(?:\{acs\}\s*\{|documentclass\s*\[)[^\]}]*\bkeywords\s*[,\]}]|journal\s*=\s*(?:` +
    'aaembp|aaemcq|aamick|aanmf6|aapmcd|aastgj|abmcb8|abseba|accacs|acncdm|acsccc|aeacb3|aeacc4|aeecco|aesccq|aewcaa|' +
    'afsthl|aidcbc|amacgu|amachv|anaccx|ancac3|aoiab5|apcach|apchd5|appccd|asbcd6|ascecg|ascefj|cmatex|crtoec|jafcau|' +
    'jceda8|jprobs|mpohbp|nalefd)',
);

export const CONVENTIONS: readonly Convention[] = [
  { names: ['IEEEtran'], ...BLOCK, environment: 'IEEEkeywords', closingStop: true, rules: { plainOnly: true } },
  { names: ['acmart'], ...STORED },
  { names: ['elsarticle'], ...BLOCK, environment: 'keyword', separator: ' \\sep ', printedBy: '\\end{frontmatter}' },
  { names: ['cas-dc', 'cas-sc', 'ceurart'], ...BLOCK, separator: ' \\sep ', printedBy: '\\maketitle' },
  { names: ['llncs'], ...KEYWORDS, separator: ' \\and ', place: 'end of abstract', rules: { capitalInitials: true } },
  { names: ['svjour'], ...KEYWORDS, separator: ' \\and ', place: 'end of abstract' },
  { names: ['lni'], ...BLOCK, separator: ' \\and ' },
  { names: ['jmlr'], ...BLOCK },
  { names: ['spconf', 'jmlr2e'], isPackage: true, ...BLOCK },
  { names: ['sn-jnl', 'oup-authoring-template'], ...STORED },
  { names: ['aastex'], ...BELOW, separator: ' --- ', rules: { vocabulary: 'the Unified Astronomy Thesaurus' } },
  { names: ['mnras'], ...BLOCK, separator: ' -- ', rules: { min: 1, max: 6, vocabulary: "the journal's list" } },
  { names: ['aa'], ...STORED, separator: ' -- ' },
  { names: ['gji'], ...BLOCK, separator: '; ' },
  { names: ['revtex'], ...STORED, needs: { markup: 'showkeys', place: 'class options', met: /\bshowkeys\b/ } },
  {
    names: ['achemso'],
    ...IN_PREAMBLE,
    printedBy: '\\begin{document}',
    needs: { markup: '\\setkeys{acs}{keywords = true}', place: 'preamble', met: ACS_PRINTS_KEYWORDS },
  },
  { names: ['apa7', 'apa6'], ...IN_PREAMBLE },
  { names: ['lipics', 'oasics'], ...IN_PREAMBLE, rules: { min: 1 } },
  {
    names: ['jss'],
    ...IN_PREAMBLE,
    command: 'Keywords',
    printedBy: '\\begin{document}',
    twins: { list: 'Plainkeywords', title: 'Plaintitle' },
    rules: { min: 1 },
  },
  { names: ['sigchi'], ...BELOW, separator: '; ' },
  {
    names: ['mdpi'],
    command: 'keyword',
    separator: '; ',
    place: 'preamble',
    title: 'Title',
    twins: { title: 'TitleCitation' },
    rules: { min: 3, max: 10 },
  },
  { names: ['aomart'], itemCommand: 'keyword', separator: '', place: 'preamble', printedBy: '\\begin{document}' },
  { names: ['imsart'], ...BLOCK, environment: 'keyword', itemCommand: 'kwd', separator: '' },
  { names: ['amsart', 'amsproc', 'smfart'], ...STORED },
  { names: ['asmeconf'], ...KEYWORDS, place: 'end of abstract', printedBy: '\\end{abstract}' },
  { names: ['spie'], ...BELOW, rules: { max: 10 } },
  { names: ['beilstein'], ...BELOW, separator: '; ', rules: { min: 5, advised: true, alphabetical: true } },
  {
    names: ['cmpj'],
    isPackage: true,
    ...IN_PREAMBLE,
    command: 'Keywords',
    printedBy: '\\printkeywords',
    needs: { markup: '\\printkeywords', place: 'end of abstract', met: /\\printkeywords/ },
    rules: { max: 6, vocabulary: 'Physics Subject Headings' },
  },
  { names: ['ascelike'], ...BELOW, command: 'KeyWords' },
  { names: ['jpsj'], ...IN_PREAMBLE, command: 'kword', abstract: 'abst' },
  {
    names: ['ejpecp'],
    command: 'KEYWORDS',
    separator: ' ; ',
    place: 'preamble',
    printedBy: '\\begin{document}',
    title: 'TITLE',
  },
];

export const NO_FIELD: Convention = { names: [], separator: ', ', place: 'after abstract' };

/** The row of the class, or else that of a package, with the name under which it was found. */
export function conventionOf(documentClass: string, packages: readonly string[]): [Convention, string | undefined] {
  for (const [index, used] of [documentClass, ...packages].entries()) {
    const bare = used.replace(/^.*\//, '');
    const isUsed = (name: string): boolean => new RegExp(`^${name}(?:-?v?\\d[\\w.-]*|-new)?$`, 'i').test(bare);
    const row = CONVENTIONS.find(({ names, isPackage = false }) => isPackage === index > 0 && names.some(isUsed));
    if (row) return [row, bare];
  }
  return [NO_FIELD, undefined];
}

/** What the rows give for one column. The markup of any row is recognised in any class. */
export function column(pick: (row: Convention) => string | undefined): string[] {
  return [...new Set(CONVENTIONS.flatMap((row) => pick(row) ?? []))];
}
