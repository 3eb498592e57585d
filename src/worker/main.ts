import { downloadedProvider } from '../gpu';
import type { FromWorker, WorkerEvent, WorkerOptions } from '../protocol/worker';
import { keepHeapSmall } from '../core/small-heap';
import { openModels } from '../suggest/models';
import { gpuCalls } from './gpu-calls';
import { manuscriptCalls } from './manuscript-calls';
import { modelCalls } from './model-calls';
import { serve } from './serve';

function send(message: FromWorker): void {
  if (process.connected) process.send?.(message);
}

keepHeapSmall();
const options = JSON.parse(process.argv[2]) as WorkerOptions;
const providerFolder = options.providerFolder ?? downloadedProvider(options.storageFolder);
const models = openModels({
  folder: options.modelFolder,
  device: options.device,
  providerFolder,
  log: (line) => send({ type: 'log', line }),
});

/** The runtime gives one reason for a provider that is absent and for one that is broken. */
function report(event: WorkerEvent): void {
  if (event.type === 'loading' && options.device === 'auto') {
    const line = providerFolder
      ? `The CUDA provider is taken from ${providerFolder}.`
      : 'No GPU has been set up. "Keyphrases: Enable GPU" does that.';
    send({ type: 'log', line });
  }
  send(event);
}

process.on('message', serve({ ...manuscriptCalls, ...modelCalls(models, report), ...gpuCalls(options, send) }, send));
process.on('disconnect', () => process.exit());
