import { exportMetadata } from '../../api/submission';
import { joinKeywords } from '../../core/keyword-text';
import { SCHEME_NAMES, SCHEMES } from '../../core/schemes';
import { codesToPaste } from '../../core/subject-codes';
import { ARXIV_CHARACTERS, type ExportTarget } from '../../core/submission';
import { withCommas } from '../../core/with-commas';
import { bundledSchemes } from '../../subjects/schemes';
import type { CommonOptions } from '../options';
import { print, tell } from '../output';

export function exportFile(file: string, options: CommonOptions & { for: ExportTarget; json?: boolean }): void {
  const { notices, ...fields } = exportMetadata(file, options.for, options);
  notices.forEach(tell);
  if (options.json) return print(JSON.stringify(fields));
  const { title, abstract, keywords, subjects } = fields;
  const count = ` (${withCommas(abstract.length)} of ${withCommas(ARXIV_CHARACTERS)} characters)`;
  const lists = (['commas', 'semicolons', 'lines'] as const).map((style) => joinKeywords(keywords, style));
  const parts = [
    ['Title', title],
    [`Abstract${options.for === 'arxiv' ? count : ''}`, abstract],
    ['Keywords', lists.find(({ warning }) => !warning)?.text],
    ...SCHEME_NAMES.filter((name) => !SCHEMES[name].termsAreKeywords).map((name) => [
      SCHEMES[name].title,
      codesToPaste(name, subjects[name] ?? [], bundledSchemes()),
    ]),
  ];
  print(parts.flatMap(([heading, text]) => (text ? `${heading}:\n${text}` : [])).join('\n\n'));
}
