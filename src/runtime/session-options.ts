import { availableParallelism } from 'node:os';
import type { InferenceSession } from 'onnxruntime-node';
import type { Device } from '../core/suggestion';

/** The graphs are too small to gain from more. */
const MOST_THREADS = 4;
/** Any other graph is done before a second thread has woken. */
const SHARED_AMONG_THREADS = /encoder|^title-/;
/** An arena saves page faults, but keeps the most that its graph ever needed. Only these gain enough. */
const WITH_ARENA = /^encoder|^title-.*decoder/;

/** No graph has data for this callback, but the binding loads off the main thread only where there is one. */
const OFF_THE_MAIN_THREAD = { epContextDataRead: { callback: () => new Uint8Array(), maxDataSize: 1 } };

export function sessionOptions(graph: string, device: Exclude<Device, 'auto'>): InferenceSession.SessionOptions {
  return {
    executionProviders: [device],
    intraOpNumThreads: SHARED_AMONG_THREADS.test(graph) ? Math.min(MOST_THREADS, availableParallelism()) : 1,
    enableMemPattern: false,
    enableCpuMemArena: WITH_ARENA.test(graph),
    // Each graph has threads of its own, which would spin on while the next graph runs.
    // A CPU multiplies the 8-bit weights as they are. A GPU needs floats, and the second setting makes them once.
    extra: { session: { force_spinning_stop: '1', disable_quant_qdq: device === 'cpu' ? '0' : '1' } },
    ...(device === 'cpu' && OFF_THE_MAIN_THREAD),
  };
}
