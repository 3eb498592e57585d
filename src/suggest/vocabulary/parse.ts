import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../core/errors';

export const FORMAT_VERSION = 1;
const LONGEST_NAME = 300;

export interface Term {
  /** As the file spells it. */
  text: string;
  synonyms: string[];
}

const VERSION_LINE = /^[#"\s]*keyphrases[ -]vocabulary\W+(?:v(?:ersion)?\W*)?(\d+)/i;
const DELIMITERS = ['\t', ';', ','];
const TERM_HEADING =
  /^(?:(?:preferred|pref|main|index|controlled|subject) ?)?(?:terms?|key ?words?|(?:key ?)?phrases?|labels?|concepts?|descriptors?|headings?|subjects?|topics?|names?)$/;
const SYNONYM_HEADING =
  /^(?:synonyms?|alias(?:es)?|variants?|alt(?:ernat(?:iv)?es?)?(?: ?(?:labels?|terms?|names?))?|entry terms?|used? for|also known as|abbreviations?|acronyms?)(?: ?\d+)?$/;
/** A title and a few notes may stand above the headings. */
const ROWS_ABOVE_HEADINGS = 10;

function clean(cell: string): string {
  return cell
    .replace(/[\u200B\uFEFF\u00AD]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}

function isName(cell: string): boolean {
  return /\p{L}/u.test(cell);
}

function parseRows(text: string, delimiter: string): string[][] {
  return parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
    skip_empty_lines: true,
  });
}

function headingsOf(row: readonly string[]): string[] {
  return row.map((cell) => clean(cell.toLowerCase().replace(/\(s\)|[_:*]/g, ' ')));
}

/** The row that names the term's column. A lone cell counts only at the top, since it could be a term. */
function headingRow(rows: readonly string[][]): number {
  return rows.slice(0, ROWS_ABOVE_HEADINGS).findIndex((row, i) => {
    const headings = headingsOf(row).filter(Boolean);
    if ((i === 0 || headings.length > 1) && headings.some((heading) => SYNONYM_HEADING.test(heading))) return true;
    const isTop =
      i === 0 || (headings.length > 1 && rows.slice(0, i).every((above) => above.filter(isName).length <= 1));
    return isTop && headings.some((heading) => TERM_HEADING.test(heading));
  });
}

/** Terms may hold commas and synonyms semicolons, so the delimiter is the one that the headings, or most rows, have. */
function chooseDelimiter(text: string): string {
  const lines = text
    .split(/[\r\n]+/, 200)
    .map((line) => line.replace(/"[^"]*"/g, (cell) => cell.replace(/[\t;,]/g, ' ')));
  const byHeadings = DELIMITERS.find((delimiter) => {
    const rows = lines.map((line) => line.replaceAll('"', '').split(delimiter));
    return rows[headingRow(rows)]?.length > 1;
  });
  const rowsWith = DELIMITERS.map((delimiter) => lines.filter((line) => line.includes(delimiter)).length);
  return byHeadings ?? DELIMITERS[rowsWith.indexOf(Math.max(...rowsWith))];
}

function parseTable(text: string): Term[] {
  const declared = /^"?sep=(.)"?[^\r\n]*/i.exec(text);
  const body = text.slice(declared?.[0].length ?? 0);
  const rows = parseRows(body, declared?.[1] ?? chooseDelimiter(body)).filter((row) => row.some(isName));
  const headingsAt = headingRow(rows);
  const headings = headingsOf(rows[headingsAt] ?? []);
  const named = headings.findIndex((heading) => TERM_HEADING.test(heading));
  const termColumn =
    named >= 0
      ? named
      : headings.findIndex((heading) => !/^(?:id|code|no\.?|)$/.test(heading) && !SYNONYM_HEADING.test(heading));
  // Cells past the last named column continue it.
  const holdsSynonyms = (column: number): boolean =>
    SYNONYM_HEADING.test(headings.slice(0, column + 1).findLast(Boolean) ?? '');

  return rows.slice(headingsAt + 1).map((row) => {
    const [term = '', ...others] =
      headingsAt < 0
        ? row.filter(isName)
        : [row[termColumn], ...row.filter((_, column) => column !== termColumn && holdsSynonyms(column))];
    const synonyms = others.flatMap((cell) => cell.split(/[;|\n]/.test(cell) ? /[;|\n]/ : ','));
    return { text: clean(term), synonyms: synonyms.map(clean).filter(isName) };
  });
}

/** The terms of a vocabulary file's text. `file` names it in messages, and its extension tells a table from a list. */
export function parseVocabulary(text: string, file: string): Term[] {
  const version = Number(VERSION_LINE.exec(text)?.[1] ?? FORMAT_VERSION);
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${file} is a vocabulary of version ${version}, and this release reads version ${FORMAT_VERSION}. Update Keyphrases.`,
    );
  }
  // Comment lines are emptied and not removed, so that the parser's line numbers stay true.
  const body = text.replace(/^[ \t]*"?#(?: .*|[#,;\t]*)$/gm, '');
  let terms: Term[];
  try {
    terms = /\.[ct]sv$/i.test(file)
      ? parseTable(body)
      : body.split(/[\r\n]+/).map((line) => {
          const [term = '', ...synonyms] = line.split('\t').map(clean).filter(isName);
          return { text: term, synonyms };
        });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      `${file} is not valid CSV (${error.message}). Mend it, or save it again from the spreadsheet.`,
    );
  }
  terms = terms.filter((term) => isName(term.text));
  if (terms.length === 0) throw new InputError(`${file} holds no terms. Write one term a line.`);
  const overlong = terms.find((term) => term.text.length > LONGEST_NAME);
  if (overlong) {
    throw new InputError(
      `${file} has a term of over ${LONGEST_NAME} characters, "${overlong.text.slice(0, 40)}…". Write one term a line.`,
    );
  }
  return terms;
}
