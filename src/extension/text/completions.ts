import * as vscode from 'vscode';
import type { Completions as Offered, Reading } from '../../protocol/worker';
import { signalOf } from '../cancellation';
import type { Caller } from '../child/supervisor';
import type { Dismissals } from '../dismissals';
import { pathOf, rangeOf } from '../documents';
import { reasonsOf } from '../panel/views';
import type { Readings } from '../readings';
import { completionsEnabled, vocabularyFor } from '../settings';

/** How far a list may have grown or moved since it was last read. */
const NEARBY_LINES = 3;

export class Completions implements vscode.CompletionItemProvider {
  constructor(
    private readonly readings: Readings,
    private readonly models: Caller,
    private readonly dismissals: Dismissals,
  ) {}

  register(selector: vscode.DocumentSelector): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.languages.registerCompletionItemProvider(selector, this),
      vscode.workspace.onDidChangeTextDocument((event) => this.openOnTyping(event)),
    );
  }

  async provideCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
    { triggerKind }: vscode.CompletionContext,
  ): Promise<vscode.CompletionList | undefined> {
    const file = this.readings.entryOf(document);
    if (file === undefined || !completionsEnabled(file)) return undefined;
    const isRepeat = triggerKind === vscode.CompletionTriggerKind.TriggerForIncompleteCompletions;
    try {
      const reading = (isRepeat && this.readings.lastRead(file)) || (await this.readings.read(file));
      if (!isNearList(reading, document, position.line, 1)) return undefined;
      const params = {
        source: this.readings.sourceOf(file),
        position: { file: pathOf(document), line: position.line, character: position.character },
        vocabulary: vocabularyFor(file),
      };
      const offered = await this.models.call('completions', params, signalOf(token));
      return offered && this.listOf(offered, reading.root, document, position);
    } catch {
      // The panel and the status item report a failure; typing goes on undisturbed.
      return undefined;
    }
  }

  private listOf(
    { place, items }: Offered,
    root: string,
    document: vscode.TextDocument,
    position: vscode.Position,
  ): vscode.CompletionList | undefined {
    const replacing = rangeOf(place).union(new vscode.Range(position, position));
    if (!replacing.isSingleLine) return undefined;
    const inserting = replacing.with({ end: position });
    const phrases = items.map(({ phrase, sourceText }) => ({ ...phrase, sourceText }));
    const completions = this.dismissals
      .without(root, phrases)
      .map(({ text, present, evidence, sourceText }, rank): vscode.CompletionItem => ({
        label: { label: text, description: present ? 'in text' : 'new' },
        kind: vscode.CompletionItemKind.Keyword,
        documentation: reasonsOf(evidence).join(' ') || undefined,
        insertText: sourceText,
        // The whole item goes, in either insert mode: half of it, or of its quotes, would be no keyword.
        range: replacing,
        // Equal for all, so that the editor keeps the ranking and hides none.
        filterText: document.getText(inserting) || undefined,
        sortText: String(rank).padStart(3, '0'),
      }));
    return new vscode.CompletionList(completions, true);
  }

  /** VS Code offers nothing while one types in Markdown or in a string, unless it is asked to. */
  private openOnTyping({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    const [change] = contentChanges;
    const isTypedLetter = contentChanges.length === 1 && reason === undefined && /^\p{L}$/u.test(change.text);
    if (!isTypedLetter || document !== vscode.window.activeTextEditor?.document) return;
    const file = this.readings.entryOf(document);
    if (file === undefined) return;
    const { line, character } = change.range.start;
    const startsWord = !/[\p{L}\p{N}\\]/u.test(document.lineAt(line).text.charAt(character - 1));
    const last = this.readings.lastRead(file);
    if (!startsWord || !last || !isNearList(last, document, line, NEARBY_LINES) || !completionsEnabled(file)) return;
    void this.openInList(file, document, line);
  }

  private async openInList(file: string, document: vscode.TextDocument, line: number): Promise<void> {
    const reading = await this.readings.read(file).catch(() => undefined);
    if (!reading || !isNearList(reading, document, line, 0)) return;
    await vscode.commands.executeCommand('editor.action.triggerSuggest', { auto: true });
  }
}

function isNearList(
  { places: { list } }: Reading,
  document: vscode.TextDocument,
  line: number,
  margin: number,
): boolean {
  return list?.file === pathOf(document) && list.start.line - margin <= line && line <= list.end.line + margin;
}
