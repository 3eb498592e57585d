import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import { fingerprint } from '../../protocol/fingerprint';
import type { Place } from '../../protocol/places';
import type { Basis, Reading, Suggestions } from '../../protocol/worker';
import { signalOf } from '../cancellation';
import { pathOf, rangeOf } from '../documents';
import type { Editing } from '../editing';
import { showProblem } from '../notifications';
import type { Readings } from '../readings';
import { disableFinding } from '../settings';
import { bestFew, type SuggestionSource } from '../suggestions';
import type { Vocabularies } from '../vocabularies';
import { diagnosticOf, type Diagnostics } from './diagnostics';

const OFFERED = 3;

/** Every action is a command, never a ready edit, so that it is checked against the text at the time of the click. */
export class QuickFixes implements vscode.CodeActionProvider {
  constructor(
    private readonly readings: Readings,
    private readonly diagnostics: Diagnostics,
    private readonly suggestions: SuggestionSource,
    private readonly vocabularies: Vocabularies,
    private readonly editing: Editing,
  ) {}

  register(selector: vscode.DocumentSelector): vscode.Disposable {
    const { registerCommand } = vscode.commands;
    return vscode.Disposable.from(
      vscode.languages.registerCodeActionsProvider(selector, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
      registerCommand('_keyphrases.change', this.editing.change, this.editing),
      registerCommand('_keyphrases.fix', this.editing.fix, this.editing),
      registerCommand('_keyphrases.createList', this.createList, this),
      registerCommand('_keyphrases.disableFinding', disableFinding),
    );
  }

  async provideCodeActions(
    document: vscode.TextDocument,
    range: vscode.Range,
    _context: vscode.CodeActionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.CodeAction[]> {
    const file = this.readings.entryOf(document);
    if (file === undefined) return [];
    // The panel and the status item report a failure; a light bulb that nobody asked for stays quiet.
    const reading = await this.readings.read(file).catch(() => undefined);
    if (!reading) return [];
    // Whole lines count, so that the cursor may also be on `\keywords` itself.
    const isHere = (place?: Place): boolean =>
      place?.file === pathOf(document) && place.start.line <= range.end.line && range.start.line <= place.end.line;
    const { title, abstract, list } = reading.places;

    const findings = this.diagnostics.findingsOf(reading.root).filter(({ place }) => isHere(place));
    const isAtCursor = ({ place }: { place: Place }): number => (rangeOf(place).intersection(range) ? 1 : 0);
    const repairs = findings
      .toSorted((a, b) => isAtCursor(b) - isAtCursor(a))
      .flatMap((finding) =>
        finding.fixes.map(({ label, plan }) => ({
          ...action(label, '_keyphrases.fix', file, plan),
          diagnostics: [diagnosticOf(finding)],
        })),
      );
    const wantsList = !list && reading.abstract !== '' && (isHere(abstract) || findings.length > 0);
    return [
      ...repairs,
      ...(isHere(list) ? await this.additions(file, reading, signalOf(token)).catch(() => []) : []),
      ...(wantsList ? [action('Create a keyword list from the best suggestions', '_keyphrases.createList', file)] : []),
      ...(isHere(title) && reading.abstract ? [action('Suggest titles', 'keyphrases.suggestTitles')] : []),
      ...Array.from(new Set(findings.map(({ rule }) => rule)), (rule) =>
        action(`Turn off “${rule}” findings`, '_keyphrases.disableFinding', file, rule),
      ),
    ];
  }

  private suggest(file: string, { root, paper }: Reading, signal?: AbortSignal): Promise<Suggestions> {
    return this.suggestions.get(root, paper, this.vocabularies.of(file), signal);
  }

  private async additions(file: string, reading: Reading, signal: AbortSignal): Promise<vscode.CodeAction[]> {
    const { keyphrases } = await this.suggest(file, reading, signal);
    const add = (title: string, phrases: string[]): vscode.CodeAction =>
      action(title, '_keyphrases.change', file, { kind: 'add', phrases }, basisOf(reading));
    const best = bestFew(keyphrases, reading.keywords.length, reading.rules);
    if (best.length === 0) return [];
    return [
      ...keyphrases.slice(0, OFFERED).map(({ text }) => add(`Add keyword “${text}”`, [text])),
      ...(best.length > 1 ? [add(`Add the best ${best.length} suggestions`, best)] : []),
    ];
  }

  private async createList(file: string): Promise<void> {
    try {
      const reading = await this.readings.read(file);
      const { problem, keyphrases } = await this.suggest(file, reading);
      if (keyphrases.length === 0) throw new InputError(problem ?? 'There are no suggestions for this abstract.');
      const phrases = bestFew(keyphrases, 0, reading.rules);
      await this.editing.change(file, { kind: 'add', phrases }, basisOf(reading));
    } catch (error) {
      showProblem(error);
    }
  }
}

function basisOf({ abstract }: Reading): Basis {
  return { abstract: fingerprint(abstract) };
}

function action(title: string, command: string, ...args: unknown[]): vscode.CodeAction {
  return { title, kind: vscode.CodeActionKind.QuickFix, command: { title, command, arguments: args } };
}
