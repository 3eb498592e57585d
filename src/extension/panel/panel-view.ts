import * as vscode from 'vscode';
import type { FromPanel, PanelState, Section, ToPanel } from '../../protocol/panel';
import { pageFor } from './page';

export const VIEW_ID = 'keyphrases.panel';

/** The webview in the side bar. VS Code discards its page while it is hidden, so it keeps no state of its own. */
export class PanelView implements vscode.WebviewViewProvider, vscode.Disposable {
  private readonly received = new vscode.EventEmitter<FromPanel>();
  readonly onDidReceive = this.received.event;
  private readonly visibilityChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeVisibility = this.visibilityChanged.event;
  private view?: vscode.WebviewView;
  private isReady = false;
  private state?: PanelState;
  private sectionToFocus?: Section;

  constructor(private readonly dist: vscode.Uri) {}

  get isVisible(): boolean {
    return this.view?.visible ?? false;
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    this.isReady = false;
    view.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [this.dist] };
    view.webview.html = pageFor(view.webview, this.dist);
    view.webview.onDidReceiveMessage((message: FromPanel) => {
      if (message.type !== 'ready') return this.received.fire(message);
      this.isReady = true;
      this.flush();
    });
    view.onDidChangeVisibility(() => {
      if (!view.visible) this.isReady = false;
      this.flush();
      this.visibilityChanged.fire();
    });
    view.onDidDispose(() => {
      this.view = undefined;
      this.visibilityChanged.fire();
    });
    this.visibilityChanged.fire();
  }

  show(state: PanelState): void {
    this.state = state;
    this.flush();
  }

  async focus(section?: Section): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW_ID}.focus`);
    this.sectionToFocus = section;
    this.flush();
  }

  announce(text: string): void {
    this.post({ type: 'announce', text });
  }

  dispose(): void {
    vscode.Disposable.from(this.received, this.visibilityChanged).dispose();
  }

  private flush(): void {
    if (this.state) this.post({ type: 'state', state: this.state });
    if (!this.sectionToFocus || !this.isReady) return;
    this.post({ type: 'focus', section: this.sectionToFocus });
    this.sectionToFocus = undefined;
  }

  private post(message: ToPanel): void {
    void this.view?.webview.postMessage(message);
  }
}
