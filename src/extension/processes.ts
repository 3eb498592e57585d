import * as vscode from 'vscode';
import type { Log } from '../core/suggestion';
import type { WorkerOptions } from '../protocol/worker';
import { ModelProcess } from './child/model-process';
import { Supervisor } from './child/supervisor';
import { GpuSetup } from './enable-gpu';
import { showRestart } from './notifications';
import { deviceSettings } from './settings';
import { StatusItem } from './status-item';

const MINUTE_MS = 60_000;

export interface Processes {
  /** Reads and plans edits. Running a model blocks a process, and so this one never loads any. */
  reader: Supervisor;
  models: ModelProcess;
  gpu: GpuSetup;
}

/** None of them starts before its first call. */
export function createProcesses(context: vscode.ExtensionContext, log: Log): Processes {
  const status = new StatusItem();
  const shared = {
    script: context.asAbsolutePath('dist/worker.js'),
    log,
    workerOptions: (): WorkerOptions => ({
      modelFolder: context.asAbsolutePath('models'),
      storageFolder: context.globalStorageUri.fsPath,
      ...deviceSettings(),
    }),
  };
  const reader = new Supervisor({
    ...shared,
    name: 'manuscript reader',
    hangMs: 15_000,
    idleMs: 3 * MINUTE_MS,
    onEvent: (event) => event.type === 'fault' && event.gaveUp && status.show({ ...event, state: 'failed' }),
  });
  const models = new ModelProcess({
    ...shared,
    hangMs: 30_000,
    idleMs: 10 * MINUTE_MS,
    onStatus: (state) => status.show(state),
    onRestart: showRestart,
  });
  const gpu = new GpuSetup(shared, () => void vscode.commands.executeCommand('keyphrases.restart'));
  context.subscriptions.push(reader, models, gpu, status);
  return { reader, models, gpu };
}
