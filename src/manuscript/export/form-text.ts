import { ARXIV_CHARACTERS, type ExportTarget, type FormText } from '../../core/submission';
import { withCommas } from '../../core/with-commas';
import { keywordsOf, titleOf } from '../changes';
import type { ManuscriptFields } from '../fields';
import { DROPPED, tidy } from '../text';
import { mathsToAscii, toAscii } from './ascii';
import { citationText } from './citations';
import type { FormFields, Inset, Prose } from './prose';

/** Stands for a line break while the white space of the text is tidied. */
const BREAK = '\uF782';

export function citedKeys(prose: Prose): string[] {
  return [...new Set(prose.flatMap((part) => (typeof part !== 'string' && part.kind === 'citation' ? part.keys : [])))];
}

/** The fields as a submission form takes them. */
export function formTextOf(fields: ManuscriptFields, target: ExportTarget): FormText {
  const { title, abstract, works } = fields.readFormFields();
  const keys = new Set(citedKeys(abstract));
  const writer = new Writer(target, keys.size > 0 ? works(keys) : new Map());
  const text = {
    title: writer.write(withFormulas(title, titleOf(fields))),
    abstract: writer.write(abstract),
    keywords: keywordsOf(fields).map((keyword) => writer.write([keyword])),
  };
  const surplus = target === 'arxiv' ? text.abstract.length - ARXIV_CHARACTERS : 0;
  const notices = [
    ...writer.notices,
    writer.lost.size > 0 &&
      `arXiv takes only ASCII, so "?" stands for ${[...writer.lost].slice(0, 10).join(' ')}. Spell that out.`,
    surplus > 0 &&
      `The abstract has ${withCommas(text.abstract.length)} characters, and arXiv takes ${withCommas(ARXIV_CHARACTERS)}. Cut ${withCommas(surplus)}.`,
  ];
  return { ...text, notices: notices.filter((notice) => notice !== false) };
}

/** The title as the reader has it, which leaves out its notes, with its formulas in their places. */
function withFormulas(prose: Prose, text: string): Prose {
  const parts: Prose = [];
  let rest = text;
  for (const [index, part] of prose.entries()) {
    if (typeof part === 'string' || part.kind !== 'maths' || part.plain === '') continue;
    const previous = prose[index - 1];
    const lead = typeof previous === 'string' ? previous.slice(-10).trimStart() : '';
    const at = rest.indexOf(lead + part.plain);
    if (at < 0) continue;
    parts.push(rest.slice(0, at + lead.length), part);
    rest = rest.slice(at + lead.length + part.plain.length);
  }
  return [...parts, rest];
}

class Writer {
  readonly notices = new Set<string>();
  readonly lost = new Set<string>();

  constructor(
    private readonly target: ExportTarget,
    private readonly works: ReturnType<FormFields['works']>,
  ) {}

  write(prose: Prose): string {
    let [plain, text] = ['', ''];
    for (const part of prose) {
      const written = typeof part === 'string' ? part : this.inset(part, plain);
      plain = (plain + written.replaceAll(BREAK, '. ')).slice(-200);
      if (this.target === 'form' || written === DROPPED) text += written;
      else if (typeof part !== 'string' && part.kind === 'maths') text += `$${mathsToAscii(part.tex, this.lost)}$`;
      else text += written.replace(/[^\uF782]+/g, (run) => toAscii(run, this.lost));
    }
    const lines = tidy(text)
      .replace(/(?<!\\)\$\$/g, '$ $')
      .replace(/^[\uF782 ]+|[\uF782 ]+$/g, '');
    // arXiv keeps a line break only before an indented line.
    return lines.replace(/ ?\uF782[\uF782 ]*/g, (breaks) =>
      this.target === 'arxiv' ? '\n  ' : /\uF782\uF782 *$/.test(breaks) ? '\n\n' : '\n',
    );
  }

  private inset(inset: Inset, textBefore: string): string {
    switch (inset.kind) {
      case 'maths':
        return inset.plain;
      case 'space':
        return ' ';
      case 'paragraph':
        return ` ${BREAK}${BREAK} `;
      case 'item':
        return ` ${BREAK}${inset.label} `;
      case 'dropped':
        this.notices.add(`${inset.what} was left out. Check the sentence.`);
        return DROPPED;
      case 'citation': {
        for (const key of inset.keys.filter((one) => !this.works.has(one))) {
          this.notices.add(`The citation "${key}" was dropped, as no bibliography has it. Check the sentence.`);
        }
        const works = inset.keys.flatMap((key) => this.works.get(key) ?? []);
        if (works.length === 0) return DROPPED;
        const space = /[^\s([“]$/.test(textBefore) ? ' ' : '';
        return space + citationText(inset, works, textBefore + space);
      }
    }
  }
}
