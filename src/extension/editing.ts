import * as vscode from 'vscode';
import type { Plan } from '../protocol/places';
import type { Basis, Change } from '../protocol/worker';
import { Changes } from './changes';
import type { Caller } from './child/supervisor';
import { editorOf, hasTab, reveal, uriOf } from './documents';
import { showNotice, showProblem } from './notifications';
import type { Readings } from './readings';
import { workbench } from './workbench';

/** The one way by which the panel and the quick fixes change a manuscript. Its methods tell whether they did. */
export class Editing {
  private readonly changes = new Changes(workbench);
  private lastEdited?: string;

  constructor(
    private readonly reader: Caller,
    private readonly readings: Readings,
  ) {}

  change(file: string, change: Change, basis?: Basis): Promise<boolean> {
    return this.apply(file, () => this.reader.call('plan', { source: this.readings.sourceOf(file), change, basis }));
  }

  fix(file: string, plan: Plan): Promise<boolean> {
    return this.apply(file, () => plan);
  }

  /** For Ctrl+Z in the panel, where VS Code would undo nothing. The undo command needs the editor to have the focus. */
  async undo(): Promise<void> {
    const file = this.lastEdited;
    if (file === undefined || !hasTab(file)) return;
    await vscode.window.showTextDocument(uriOf(file), { viewColumn: editorOf(file)?.viewColumn });
    await vscode.commands.executeCommand('undo');
  }

  private async apply(openFile: string, makePlan: () => Plan | Promise<Plan>): Promise<boolean> {
    try {
      const plan = await this.changes.apply(openFile, makePlan);
      for (const notice of plan?.notices ?? []) showNotice(notice);
      const edited = plan?.files.find(({ file }) => editorOf(file)) ?? plan?.files[0];
      if (!edited) return false;
      this.lastEdited = edited.file;
      await reveal(edited.file, edited.edits[0]);
      return true;
    } catch (error) {
      showProblem(error);
      return false;
    } finally {
      this.readings.refresh();
    }
  }
}
