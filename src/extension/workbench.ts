import { access, constants, realpath } from 'node:fs/promises';
import { basename, isAbsolute, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import type { Workbench } from './changes';
import { hasTab, rangeOf, uriOf } from './documents';

export const workbench: Workbench = {
  isOpen: hasTab,

  async isInWorkspace(file) {
    const folder = vscode.workspace.getWorkspaceFolder(uriOf(file));
    if (!folder || folder.uri.scheme !== 'file') return folder !== undefined;
    // A symbolic link can lead out of the folder.
    const [from, to] = await Promise.all([folder.uri.fsPath, file].map((path) => realpath(path).catch(() => path)));
    const path = relative(from, to);
    return !isAbsolute(path) && path.split(sep)[0] !== '..';
  },

  isWritable: (file) =>
    access(file, constants.W_OK).then(
      () => true,
      (error: NodeJS.ErrnoException) => error.code === 'ENOENT',
    ),

  async confirmOutside(file) {
    const question = `Edit ${basename(file)}, which is outside the workspace?`;
    const detail = `The text to change is in ${file}.`;
    return (await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Edit')) !== undefined;
  },

  load: async (file) => vscode.workspace.openTextDocument(uriOf(file)),

  async apply(files) {
    const edit = new vscode.WorkspaceEdit();
    for (const { file, edits } of files) {
      for (const { text, ...range } of edits) edit.replace(uriOf(file), rangeOf(range), text);
    }
    return vscode.workspace.applyEdit(edit);
  },
};
