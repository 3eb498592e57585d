import * as vscode from 'vscode';
import { documentAt, hasTab, isManuscript, nameOf, pathOf } from '../documents';
import type { Readings } from '../readings';
import type { Session } from './session';

/** In a manuscript, a shorter selection is a stray one and not meant as the abstract. */
const LEAST_WORDS_SELECTED = 15;
/** Far more than the models read. */
const MOST_CHARACTERS_SELECTED = 200_000;

/** Decides what the panel is about. `activeTextEditor` cannot: it is undefined while a webview has the focus. */
export class Follower implements vscode.Disposable {
  private selectedIn?: vscode.TextDocument;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly session: Session,
    private readonly readings: Readings,
    private readonly onChange: () => void,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor((editor) => this.onEditor(editor?.document)),
      // A document whose language is chosen is closed and opened again.
      vscode.workspace.onDidOpenTextDocument((document) => {
        if (document === vscode.window.activeTextEditor?.document) this.onEditor(document);
      }),
      vscode.window.tabGroups.onDidChangeTabs(() => {
        const file = session.subject?.file;
        if (file !== undefined && !hasTab(file)) this.followVisible();
      }),
    );
  }

  /** Takes the selection, or else the manuscript at hand. */
  followAuthor(): void {
    const editor = vscode.window.activeTextEditor;
    const selection = editor?.document.getText(editor.selection).slice(0, MOST_CHARACTERS_SELECTED).trim();
    if (editor && selection && isMeantAsAbstract(selection, editor.document)) {
      this.selectedIn = editor.document;
      this.session.follow({ name: nameOf(editor.document), selection });
      this.onChange();
    } else if (this.session.subject?.file === undefined) {
      this.followVisible();
    }
  }

  followVisible(): void {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const documents = [activeTextEditor, ...visibleTextEditors].flatMap((editor) => editor?.document ?? []);
    this.follow(documents.find((document) => this.readings.entryOf(document) && hasTab(pathOf(document))));
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private onEditor(document?: vscode.TextDocument): void {
    if (document && this.readings.entryOf(document) && document !== this.selectedIn) this.follow(document);
  }

  private follow(document?: vscode.TextDocument): void {
    this.selectedIn = undefined;
    const file = document && this.readings.entryOf(document);
    this.session.follow(document && file ? { name: nameOf(documentAt(file) ?? document), file } : undefined);
    this.onChange();
  }
}

function isMeantAsAbstract(selection: string, document: vscode.TextDocument): boolean {
  return !isManuscript(document) || selection.split(/\s+/, LEAST_WORDS_SELECTED).length === LEAST_WORDS_SELECTED;
}
