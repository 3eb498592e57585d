import { downloadedProvider } from '../gpu';
import type { FromWorker, WorkerOptions } from '../protocol/worker';
import { openModels } from '../suggest/models';
import { gpuCalls } from './gpu-calls';
import { manuscriptCalls } from './manuscript-calls';
import { modelCalls } from './model-calls';
import { serve } from './serve';

function send(message: FromWorker): void {
  if (process.connected) process.send?.(message);
}

const options = JSON.parse(process.argv[2]) as WorkerOptions;
const models = openModels({
  folder: options.modelFolder,
  device: options.device,
  providerFolder: options.providerFolder ?? downloadedProvider(options.storageFolder),
  log: (line) => send({ type: 'log', line }),
});

process.on('message', serve({ ...manuscriptCalls, ...modelCalls(models, send), ...gpuCalls(options, send) }, send));
process.on('disconnect', () => process.exit());
