import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Holds no text of the manuscript: that arrives in messages, and becomes text nodes. */
export function pageFor(webview: vscode.Webview, dist: vscode.Uri): string {
  const nonce = randomUUID();
  // The toolkit tests the browser with an empty style element, and takes its nonce from the meta element below.
  const styleNonce = randomUUID();
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${styleNonce}'`,
    `font-src ${webview.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <meta property="csp-nonce" content="${styleNonce}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Keyphrases</title>
    <link rel="stylesheet" href="${address('webview.css')}" />
  </head>
  <body>
    <script nonce="${nonce}" src="${address('webview.js')}"></script>
  </body>
</html>`;
}
