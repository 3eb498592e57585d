import type { FromPanel } from '../src/protocol/panel';

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };

const api = acquireVsCodeApi();

export function post(message: FromPanel): void {
  api.postMessage(message);
}
