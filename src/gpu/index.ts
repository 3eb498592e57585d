export { checkGpu, type GpuCheck } from './check';
export { downloadProvider, type DownloadOptions } from './download';
export { checkProviderFolder, downloadedProvider, PROVIDER_SOURCE } from './provider';
