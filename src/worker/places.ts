import { editsByFile } from '../core/edits';
import type { EditPlan, Finding, Span } from '../core/manuscript';
import { fingerprint } from '../protocol/fingerprint';
import type { Place, Plan, Position } from '../protocol/places';
import type { PlacedFinding } from '../protocol/worker';

/** Turns the offsets of one reading into lines and columns, and back. */
export class Places {
  private readonly lineStarts = new Map<string, number[]>();
  private readonly fingerprints = new Map<string, string>();

  constructor(private readonly sources: ReadonlyMap<string, string>) {}

  of({ file, start, end }: Span): Place {
    return { file, start: this.positionAt(file, start), end: this.positionAt(file, end) };
  }

  offsetAt(file: string, { line, character }: Position): number {
    return (this.startsOf(file)[line] ?? this.textOf(file).length) + character;
  }

  plan({ edits, notices }: EditPlan): Plan {
    const files = Array.from(editsByFile(edits), ([file, ofFile]) => ({
      file,
      fingerprint: this.fingerprintOf(file),
      edits: ofFile.map(({ start, end, text }) => ({
        start: this.positionAt(file, start),
        end: this.positionAt(file, end),
        text,
      })),
    }));
    return { files, notices };
  }

  finding({ rule, message, span, fixes }: Finding): PlacedFinding {
    return { rule, message, place: this.of(span), fixes: fixes.map((fix) => ({ ...fix, plan: this.plan(fix.plan) })) };
  }

  private positionAt(file: string, offset: number): Position {
    const starts = this.startsOf(file);
    const line = Math.max(
      0,
      starts.findLastIndex((start) => start <= offset),
    );
    return { line, character: Math.max(0, offset - starts[line]) };
  }

  private startsOf(file: string): number[] {
    let starts = this.lineStarts.get(file);
    if (!starts) {
      const text = this.textOf(file);
      // The editor does not count a byte order mark as a column.
      starts = [text.startsWith('\uFEFF') ? 1 : 0];
      for (const match of text.matchAll(/\r\n?|\n/g)) starts.push(match.index + match[0].length);
      this.lineStarts.set(file, starts);
    }
    return starts;
  }

  private fingerprintOf(file: string): string {
    const known = this.fingerprints.get(file) ?? fingerprint(this.textOf(file));
    this.fingerprints.set(file, known);
    return known;
  }

  private textOf(file: string): string {
    return this.sources.get(file) ?? '';
  }
}
