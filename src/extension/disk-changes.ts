import { dirname } from 'node:path';
import * as vscode from 'vscode';

/** Tells the paths of files that are changed, created or deleted. VS Code by itself watches only the workspace. */
export class DiskChanges implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<string>();
  readonly onDidChange = this.changed.event;
  private readonly watchers = new Map([['', this.watch('**/*')]]);

  /** For a file that may lie outside the workspace. */
  include(file: string): void {
    const folder = dirname(file);
    if (this.watchers.has(folder) || vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))) return;
    this.watchers.set(folder, this.watch(new vscode.RelativePattern(vscode.Uri.file(folder), '*')));
  }

  dispose(): void {
    vscode.Disposable.from(this.changed, ...this.watchers.values()).dispose();
  }

  private watch(pattern: vscode.GlobPattern): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    const report = ({ fsPath }: vscode.Uri): void => this.changed.fire(fsPath);
    return vscode.Disposable.from(
      watcher,
      watcher.onDidChange(report),
      watcher.onDidCreate(report),
      watcher.onDidDelete(report),
    );
  }
}
