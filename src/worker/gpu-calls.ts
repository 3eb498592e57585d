import { checkGpu, checkProviderFolder, downloadedProvider, downloadProvider, PROVIDER_SOURCE } from '../gpu';
import type { WorkerEvent, WorkerOptions } from '../protocol/worker';
import type { Handlers } from './serve';

const PROGRESS_EVERY_MS = 200;

export function gpuCalls(
  { storageFolder }: WorkerOptions,
  report: (event: WorkerEvent) => void,
): Pick<Handlers, 'checkGpu' | 'downloadProvider'> {
  return {
    checkGpu: async ({ folder }) => {
      if (folder) checkProviderFolder(folder);
      const downloaded = downloadedProvider(storageFolder);
      return { ...(await checkGpu(folder ?? downloaded)), isDownloaded: !!downloaded, download: PROVIDER_SOURCE };
    },

    async downloadProvider({ feed }, signal) {
      let reportedAt = 0;
      const onProgress = (received: number, total: number): void => {
        if (Date.now() - reportedAt < PROGRESS_EVERY_MS) return;
        reportedAt = Date.now();
        report({ type: 'progress', fraction: total > 0 ? received / total : 0 });
      };
      await downloadProvider(storageFolder, { feed, onProgress, signal });
    },
  };
}
