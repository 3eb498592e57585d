import * as vscode from 'vscode';
import type { Section } from '../protocol/panel';
import { chooseVocabulary, openExample } from './commands';
import { DiskChanges } from './disk-changes';
import { Dismissals } from './dismissals';
import { MANUSCRIPT_SELECTOR, pathOf } from './documents';
import { Editing } from './editing';
import { Choices } from './panel/choices';
import { Follower } from './panel/follower';
import { PanelView, VIEW_ID } from './panel/panel-view';
import { Session } from './panel/session';
import { createProcesses } from './processes';
import { Readings } from './readings';
import { changesAnything, changesDevice } from './settings';
import { SuggestionSource } from './suggestions';
import { Completions } from './text/completions';
import { Diagnostics } from './text/diagnostics';
import { Highlights } from './text/highlights';
import { QuickFixes } from './text/quick-fixes';
import { Vocabularies } from './vocabularies';

/** Only wires the parts together: no process starts and no model loads here. */
export function activate(context: vscode.ExtensionContext): void {
  let channel: vscode.LogOutputChannel | undefined;
  const logChannel = (): vscode.LogOutputChannel =>
    (channel ??= vscode.window.createOutputChannel('Keyphrases', { log: true }));
  const log = (line: string): void => logChannel().info(line);

  const { reader, models, gpu } = createProcesses(context, log);
  const disk = new DiskChanges();
  const readings = new Readings(reader, disk);
  const vocabularies = new Vocabularies(disk);
  const dismissals = new Dismissals(context.globalState);
  const suggestions = new SuggestionSource(models, dismissals);
  const editing = new Editing(reader, readings);
  const diagnostics = new Diagnostics(readings, models, vocabularies, log);
  const highlights = new Highlights(reader, readings);
  const view = new PanelView(vscode.Uri.joinPath(context.extensionUri, 'dist'));
  const session = new Session({
    read: (file) => readings.read(file),
    findingsOf: (root) => diagnostics.findingsOf(root),
    publish: (state) => view.show(state),
    vocabularyFor: (file) => vocabularies.of(file),
    suggestions,
    models,
    dismissals,
  });
  const follower = new Follower(session, readings, refresh);
  const choices = new Choices({ view, session, follower, editing, diagnostics, highlights });

  function refresh(): void {
    void diagnostics.refresh(view.isVisible ? session.subject?.file : undefined);
    if (view.isVisible) void session.refresh();
    else session.cancel();
  }

  /** For when the same text would now give other results. */
  function askAgain(): void {
    suggestions.forget();
    session.cancel();
    readings.refresh();
  }

  function restart(): void {
    session.cancel();
    reader.restart();
    models.restart();
    askAgain();
  }

  async function showPanel(section: Section): Promise<void> {
    if (session.hasFailed) askAgain();
    follower.followAuthor();
    await view.focus(section);
  }

  const commands: Record<string, () => unknown> = {
    complete: () => showPanel('suggestions'),
    suggestTitles: () => showPanel('titles'),
    openExample: () => openExample(context.extensionUri),
    chooseVocabulary,
    enableGpu: () => gpu.run(),
    showLog: () => logChannel().show(true),
    restart,
  };

  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`keyphrases.${name}`, run)),
    vscode.window.registerWebviewViewProvider(VIEW_ID, view),
    new QuickFixes(readings, diagnostics, suggestions, vocabularies, editing).register(MANUSCRIPT_SELECTOR),
    new Completions(readings, models, dismissals).register(MANUSCRIPT_SELECTOR),
    view.onDidReceive((choice) => choices.take(choice)),
    view.onDidChangeVisibility(() => {
      highlights.clear();
      refresh();
    }),
    readings.onDidChange(refresh),
    diagnostics.onDidChange(() => session.showFindings()),
    vscode.window.onDidChangeVisibleTextEditors(refresh),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && refresh()),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) dismissals.move(oldUri.fsPath, newUri.fsPath);
      refresh();
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (changesDevice(event)) restart();
      else if (changesAnything(event)) askAgain();
    }),
    disk.onDidChange((path) => vocabularies.has(path) && askAgain()),
    // The next new document gets the same name.
    vscode.workspace.onDidCloseTextDocument((document) => document.isUntitled && dismissals.forget(pathOf(document))),
    ...[view, follower, highlights, diagnostics, readings, disk],
    { dispose: () => channel?.dispose() },
  );

  // Reading the open manuscript starts a process, which activation need not wait for.
  setImmediate(() => follower.followVisible());
}
