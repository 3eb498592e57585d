import type { TextEdit } from './manuscript';

type Splice = Pick<TextEdit, 'start' | 'end' | 'text'>;

/** Applies the edits of one file. Insertions at the same offset keep their order. */
export function applyEdits(text: string, edits: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done || edit.end < edit.start || edit.end > text.length) {
      throw new RangeError(`The edit at ${edit.start}-${edit.end} overlaps another or lies outside the text.`);
    }
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

export function editsByFile(edits: readonly TextEdit[]): Map<string, TextEdit[]> {
  const byFile = new Map<string, TextEdit[]>();
  for (const edit of edits) byFile.set(edit.file, [...(byFile.get(edit.file) ?? []), edit]);
  return byFile;
}
