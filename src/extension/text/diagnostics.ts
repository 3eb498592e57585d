import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { messageOf } from '../../core/errors';
import type { Log } from '../../core/suggestion';
import type { PlacedFinding, Reading } from '../../protocol/worker';
import { type Caller, isCancellation } from '../child/supervisor';
import { hasTab, rangeOf, uriOf } from '../documents';
import type { Readings } from '../readings';
import { disabledFindings } from '../settings';
import type { Vocabularies } from '../vocabularies';

/** Keeps the findings of the manuscripts that the author has looked at, until their tabs close. */
export class Diagnostics implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('keyphrases');
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly byRoot = new Map<string, { file: string; findings: PlacedFinding[] }>();
  private round = new AbortController();

  constructor(
    private readonly readings: Readings,
    private readonly models: Caller,
    private readonly vocabularies: Vocabularies,
    private readonly log: Log,
  ) {}

  findingsOf(root: string): PlacedFinding[] {
    return this.byRoot.get(root)?.findings ?? [];
  }

  /** Checks the visible manuscripts, and the one in the panel. */
  async refresh(followed?: string): Promise<void> {
    this.round.abort();
    this.round = new AbortController();
    const { signal } = this.round;
    const visible = vscode.window.visibleTextEditors.flatMap(({ document }) => this.readings.entryOf(document) ?? []);
    const files = new Set([...visible, ...(followed === undefined ? [] : [followed])]);
    this.forget((file) => !hasTab(file));
    await Promise.all([...files].map((file) => this.check(file, signal)));
  }

  dispose(): void {
    this.round.abort();
    vscode.Disposable.from(this.collection, this.changed).dispose();
  }

  private async check(file: string, signal: AbortSignal): Promise<void> {
    let reading: Reading | undefined;
    try {
      reading = await this.readings.read(file);
      if (signal.aborted) return;
      const vocabulary = this.vocabularies.of(file);
      const { root, keywords, findings } = reading;
      if (!vocabulary || keywords.length === 0 || disabledFindings(file).includes('outside-vocabulary')) {
        return this.set(root, file, findings);
      }
      // The vocabulary needs the models, which must not hold up the first findings.
      if (!this.byRoot.has(root)) this.set(root, file, findings);
      const source = this.readings.sourceOf(file);
      this.set(root, file, [
        ...findings,
        ...(await this.models.call('vocabularyFindings', { source, vocabulary }, signal)),
      ]);
    } catch (error) {
      if (isCancellation(error) || signal.aborted) return;
      this.log(`Checking ${file}: ${messageOf(error)}`);
      if (reading) this.set(reading.root, file, reading.findings);
      else this.forget((other) => other === file);
    }
  }

  private set(root: string, file: string, findings: PlacedFinding[]): void {
    // Publishing makes VS Code ask for quick fixes again, which would cancel a menu that is about to open.
    if (isDeepStrictEqual(this.byRoot.get(root), { file, findings })) return;
    // A file changes its root when another starts to include it.
    for (const [other, entry] of this.byRoot) if (entry.file === file) this.byRoot.delete(other);
    this.byRoot.set(root, { file, findings });
    this.publish();
  }

  private forget(isGone: (file: string) => boolean): void {
    const gone = [...this.byRoot].filter(([, { file }]) => isGone(file));
    for (const [root] of gone) this.byRoot.delete(root);
    if (gone.length > 0) this.publish();
  }

  private publish(): void {
    const findings = [...this.byRoot.values()].flatMap((entry) => entry.findings);
    this.collection.clear();
    this.collection.set(findings.map((finding) => [uriOf(finding.place.file), [diagnosticOf(finding)]]));
    this.changed.fire();
  }
}

export function diagnosticOf({ rule, message, place }: PlacedFinding): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(rangeOf(place), message, vscode.DiagnosticSeverity.Information);
  diagnostic.source = 'Keyphrases';
  diagnostic.code = rule;
  return diagnostic;
}
