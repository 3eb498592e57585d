import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import type { Copyable, FromPanel, Ticket } from '../../protocol/panel';
import type { Change } from '../../protocol/worker';
import type { Editing } from '../editing';
import { showProblem } from '../notifications';
import type { Diagnostics } from '../text/diagnostics';
import type { Highlights } from '../text/highlights';
import type { Follower } from './follower';
import type { PanelView } from './panel-view';
import type { Session } from './session';

const COPIED_SHOWN_MS = 3000;

interface Parts {
  view: PanelView;
  session: Session;
  follower: Follower;
  editing: Editing;
  diagnostics: Diagnostics;
  highlights: Highlights;
}

/** Carries out what the author chooses in the panel. */
export class Choices {
  constructor(private readonly parts: Parts) {}

  async take(choice: FromPanel): Promise<void> {
    await this.carryOut(choice).catch(showProblem);
  }

  private async carryOut(choice: FromPanel): Promise<void> {
    const { view, session, follower, editing, highlights } = this.parts;
    switch (choice.type) {
      case 'add': {
        const { phrases, ticket } = choice;
        return this.insertOrCopy(ticket, { kind: 'add', phrases }, phrases.join(', '), 'Added');
      }
      case 'setTitle':
        return this.insertOrCopy(
          choice.ticket,
          { kind: 'setTitle', title: choice.title },
          choice.title,
          'Title set to',
        );
      case 'remove':
        if (await editing.change(choice.file, { kind: 'remove', phrase: choice.phrase })) {
          view.announce(`Removed ${choice.phrase}.`);
        }
        return;
      case 'fix':
        return this.fix(choice);
      case 'show': {
        const file = session.subject?.file;
        return file !== undefined && choice.phrase ? highlights.show(file, choice.phrase) : highlights.clear();
      }
      case 'dismiss':
        view.announce(`Dismissed ${choice.phrase}.`);
        return session.dismiss(choice.phrase);
      case 'restore':
        view.announce(`Restored ${choice.phrases.join(', ')}.`);
        return session.restore(choice.phrases);
      case 'copy':
        return this.copy(session.textToCopy(choice.what), NAMES[choice.what]);
      case 'undo':
        await editing.undo();
        return view.focus();
      case 'leaveSelection':
        return follower.followVisible();
      case 'command':
        await vscode.commands.executeCommand(`keyphrases.${choice.command}`);
    }
  }

  private async insertOrCopy({ file, basis }: Ticket, change: Change, text: string, verb: string): Promise<void> {
    if (file === undefined) return this.copy(text, `“${text}”`);
    if (await this.parts.editing.change(file, change, basis)) this.parts.view.announce(`${verb} ${text}.`);
  }

  private async fix({ file, message, label }: Extract<FromPanel, { type: 'fix' }>): Promise<void> {
    const { session, diagnostics, editing, view } = this.parts;
    const fix = diagnostics
      .findingsOf(session.reading?.root ?? file)
      .flatMap((finding) => (finding.message === message ? finding.fixes : []))
      .find((candidate) => candidate.label === label);
    if (!fix) throw new InputError('The list has changed since this was found, so it was not edited.');
    if (await editing.fix(file, fix.plan)) view.announce(`Done: ${label}.`);
  }

  private async copy(text: string, name: string): Promise<void> {
    await vscode.env.clipboard.writeText(text);
    vscode.window.setStatusBarMessage(`Copied ${name}`, COPIED_SHOWN_MS);
    this.parts.view.announce(`Copied ${name}.`);
  }
}

const NAMES: Record<Copyable, string> = {
  commas: 'the keywords',
  semicolons: 'the keywords',
  lines: 'the keywords',
  title: 'the title',
  abstract: 'the abstract',
};
