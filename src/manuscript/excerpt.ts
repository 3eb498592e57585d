import type { Span } from '../core/manuscript';

export interface Range {
  start: number;
  end: number;
}

/** From `at` to the next piece, the text stands in `file` from `start`. Text that we made up has no file. */
interface Piece {
  at: number;
  file: string | undefined;
  start: number;
}

/** Text put together from parts of files, which knows where each of its characters came from. */
export class Excerpt {
  constructor(
    readonly text: string,
    private readonly pieces: readonly Piece[],
  ) {}

  static of(text: string, file?: string, start = 0): Excerpt {
    return new Excerpt(text, [{ at: 0, file, start }]);
  }

  /** An empty slice still knows its place: just after the character before it. */
  slice(start: number, end: number = this.text.length): Excerpt {
    const pieces = end > start ? this.piecesIn(start, end) : [];
    if (pieces.length > 0) return new Excerpt(this.text.slice(start, end), pieces);
    const place = this.placeAfter(start);
    return Excerpt.of('', place.file, place.start);
  }

  /** The same places with other characters. The length must be the same. */
  withText(text: string): Excerpt {
    return new Excerpt(text, this.pieces);
  }

  /** The runs of source text that a range is made of. */
  spans(start = 0, end: number = this.text.length): Span[] {
    const pieces = this.piecesIn(start, end);
    const spans: Span[] = [];
    pieces.forEach(({ at, file, start: from }, index) => {
      const length = (pieces[index + 1]?.at ?? end - start) - at;
      const last = spans.at(-1);
      if (file === undefined || length <= 0) return;
      if (last?.file === file && last.end === from) last.end += length;
      else spans.push({ file, start: from, end: from + length });
    });
    return spans;
  }

  /** All that stands between the characters around a range, with the dead text at its ends. */
  between({ start, end }: Range): Span {
    const [from, to] = [this.placeAfter(start), this.placeBefore(end)];
    return from.file === to.file && from.start <= to.start ? { ...from, end: to.start } : this.span(start, end);
  }

  /** From the range's first character to the last one that follows it in the same file. */
  span(start = 0, end: number = this.text.length): Span {
    const [first, ...rest] = this.spans(start, end);
    if (!first) return this.placeAfter(start);
    for (const next of rest) if (next.file === first.file && next.start >= first.end) first.end = next.end;
    return first;
  }

  /** The empty span just after the character before `offset`. */
  placeAfter(offset: number): Span {
    let index = this.indexAt(Math.max(offset - 1, 0));
    let end = offset;
    while (index > 0 && this.pieces[index].file === undefined) end = this.pieces[index--].at;
    const { at, file = '', start } = this.pieces[index];
    return { file, start: start + end - at, end: start + end - at };
  }

  /** The empty span just before the character at `offset`. */
  placeBefore(offset: number): Span {
    const [span] = this.spans(offset, Math.min(offset + 1, this.text.length));
    return span ? { ...span, end: span.start } : this.placeAfter(offset);
  }

  /** The pieces of a range, moved so that the range begins at `to`. */
  piecesIn(start: number, end: number, to = 0): Piece[] {
    const found: Piece[] = [];
    for (let index = this.indexAt(start); index < this.pieces.length && this.pieces[index].at < end; index++) {
      const piece = this.pieces[index];
      const cut = Math.max(start - piece.at, 0);
      found.push({ at: piece.at + cut - start + to, file: piece.file, start: piece.start + cut });
    }
    return found;
  }

  private indexAt(offset: number): number {
    let low = 0;
    let high = this.pieces.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.pieces[middle].at <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

export class ExcerptBuilder {
  private readonly chunks: string[] = [];
  private readonly pieces: Piece[] = [];
  private length = 0;

  /** `mustPart` says whether two texts would run together, so that a space has to come between them. */
  constructor(private readonly mustPart?: (before: string, after: string) => boolean) {}

  append(source: Excerpt, start = 0, end: number = source.text.length): this {
    if (end <= start) return this;
    const text = source.text.slice(start, end);
    if (this.length > 0 && this.mustPart?.(this.chunks[this.chunks.length - 1], text)) this.append(Excerpt.of(' '));
    for (const piece of source.piecesIn(start, end, this.length)) this.pieces.push(piece);
    this.chunks.push(text);
    this.length += text.length;
    return this;
  }

  /** `origin` gives its place to a result with no text. */
  build(origin: Excerpt): Excerpt {
    return this.length > 0 ? new Excerpt(this.chunks.join(''), this.pieces) : origin.slice(0, 0);
  }
}

/** The range without the white space at its ends. */
export function trimmed(text: string, { start, end }: Range): Range {
  while (start < end && /\s/.test(text[start])) start++;
  while (end > start && /\s/.test(text[end - 1])) end--;
  return { start, end };
}

/** The match of a sticky pattern at an offset, or that of a global pattern from there on. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
