import { deletion, endsLine, insertion, lineDeletion, startsLine } from '../lines';
import type { Unprinted } from '../reading';
import { placeList, type Neighbours } from './create';
import type { FoundList } from './keywords';
import type { Paper } from './paper';

/** Why the class will not print its own kind of list. */
export function whyUnprinted(paper: Paper, list: FoundList, neighbours: Neighbours): Unprinted | undefined {
  const { command, environment, itemCommand } = paper.convention;
  const isOwnKind = list.markup !== undefined && [command, environment, itemCommand].includes(list.markup.name);
  if (!isOwnKind || list.defect || paper.macros.commands.has(list.markup?.name ?? '')) return undefined;
  return tooLate(paper, list, neighbours) ?? missingOption(paper);
}

function tooLate(paper: Paper, list: FoundList, neighbours: Neighbours): Unprinted | undefined {
  const { printedBy } = paper.convention;
  const printer = printedBy && paper.first(printedBy);
  if (!printer || list.start < printer.start) return undefined;
  const name = paper.syntax.slice(printer);
  const message = `${paper.venue} prints keywords only if they come before ${name}.`;
  const span = paper.source.span(list.start, list.end);
  const text = paper.textOf(span.file);
  if (paper.source.spans(list.start, list.end).some(({ file }) => file !== span.file)) return { message };
  const lines = text.slice(span.start, span.end).split(/\r\n?|\n/);
  const hasOwnLines = startsLine(text, span.start) && endsLine(text, span.end);
  const edits = [
    placeList(paper, neighbours, paper.convention, lines),
    hasOwnLines ? lineDeletion(text, span) : deletion(span.file, span.start, span.end),
  ];
  return { message, fix: { label: `Move the list before ${name}`, edits } };
}

function missingOption(paper: Paper): Unprinted | undefined {
  const { needsOption } = paper.convention;
  const documentClass = paper.first('documentclass');
  if (!needsOption || !documentClass) return undefined;
  const options = paper.syntax.option(documentClass.end);
  const given = paper.syntax.slice(options);
  if (given.split(',').some((option) => option.trim() === needsOption)) return undefined;
  const { file, start } = paper.source.placeAfter(options?.start ?? documentClass.end);
  const text = !options ? `[${needsOption}]` : given.trim() === '' ? needsOption : `${needsOption},`;
  return {
    message: `${paper.venue} prints keywords only with the class option ${needsOption}.`,
    fix: { label: `Add the option ${needsOption}`, edits: [insertion(file, start, text)] },
  };
}
