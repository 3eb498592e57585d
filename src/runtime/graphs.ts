import { setImmediate } from 'node:timers/promises';
import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { messageOf, ModelError } from '../core/errors';
import type { Device, Log } from '../core/suggestion';
import { loadRuntime } from './load-runtime';
import type { ModelFolder } from './model-folder';
import { sessionOptions } from './session-options';

type RealDevice = Exclude<Device, 'auto'>;
export type { Tensor };
export type Tensors = Record<string, Tensor>;
export interface DeviceInUse {
  device: RealDevice;
  reason: string;
}

const DEVICE_NAMES = { cpu: 'the CPU', cuda: 'CUDA', dml: 'DirectML', coreml: 'CoreML' };

function causeOf(error: unknown): string {
  return messageOf(error).trim().split('\n')[0].replace(/\.$/, '');
}

/** Loads each ONNX graph on first use, and moves them all to the CPU when a GPU fails. */
export class Graphs {
  private readonly sessions = new Map<string, Promise<InferenceSession>>();
  private readonly loaded = new Map<string, InferenceSession>();
  private device: RealDevice;
  private reason: string;
  private announced?: DeviceInUse;

  constructor(
    private readonly folder: ModelFolder,
    private readonly options: { device: Device; providerFolder?: string; log: Log },
  ) {
    const hasCuda = process.platform === 'linux' && process.arch === 'x64';
    if (options.device !== 'auto') [this.device, this.reason] = [options.device, 'it was chosen'];
    else if (hasCuda) [this.device, this.reason] = ['cuda', 'it is available'];
    else [this.device, this.reason] = ['cpu', 'CUDA needs Linux x64'];
  }

  /** Undefined until a graph has loaded. */
  get inUse(): DeviceInUse | undefined {
    return this.announced;
  }

  floats(data: Float32Array, dims: readonly number[] = [data.length]): Tensor {
    return new (loadRuntime(this.options.providerFolder).Tensor)('float32', data, dims);
  }

  ints(data: ArrayLike<number>, dims: readonly number[] = [data.length]): Tensor {
    return new (loadRuntime(this.options.providerFolder).Tensor)('int32', Int32Array.from(data), dims);
  }

  /** Inputs that the graph does not take are left out. */
  async run(graph: string, inputs: Tensors, signal?: AbortSignal): Promise<Tensors> {
    signal?.throwIfAborted();
    const session = await this.load(graph);
    // Another graph may have failed on the GPU during the wait.
    if (this.loaded.get(graph) !== session) return this.run(graph, inputs, signal);
    const device = this.device;
    try {
      return await session.run(Object.fromEntries(session.inputNames.map((name) => [name, inputs[name]])));
    } catch (error) {
      if (device === 'cpu') throw new ModelError(`The model ${graph}.onnx failed: ${causeOf(error)}.`);
      await this.leave(device, `${DEVICE_NAMES[device]} failed: ${causeOf(error)}`);
      return this.run(graph, inputs, signal);
    }
  }

  load(graph: string): Promise<InferenceSession> {
    let session = this.sessions.get(graph);
    if (!session) {
      session = this.open(graph);
      this.sessions.set(graph, session);
      // A file that is put back must load on the next request.
      session.catch(() => this.sessions.delete(graph));
    }
    return session;
  }

  /** Resolves once they are loading, so that the caller can work meanwhile. A graph's run reports its failure. */
  async loadAhead(graphs: readonly string[]): Promise<void> {
    if (graphs.every((graph) => this.sessions.has(graph))) return;
    // One graph finds out whether the GPU works, so that the others need not.
    if (this.device !== 'cpu') await Promise.allSettled(graphs.slice(-1).map((graph) => this.load(graph)));
    for (const graph of graphs) void this.load(graph);
    // The runtime begins in the next turn of the event loop, after this function's first wait.
    await setImmediate();
    await setImmediate();
  }

  private async open(graph: string): Promise<InferenceSession> {
    const { device, folder } = this;
    // Activation quantisation speeds up a CPU and only slows a GPU, so a graph may have a twin without it.
    const file = device !== 'cpu' && folder.has(`${graph}.gpu.onnx`) ? `${graph}.gpu.onnx` : `${graph}.onnx`;
    const [path] = [file, ...folder.weightsOf(graph)].map((name) => folder.path(name));
    const runtime = loadRuntime(this.options.providerFolder);
    try {
      const session = await runtime.InferenceSession.create(path, sessionOptions(graph, device));
      if (device === this.device) {
        this.loaded.set(graph, session);
        this.announce();
        return session;
      }
      // Another graph failed on the GPU meanwhile.
      await session.release();
    } catch (error) {
      if (device === 'cpu') {
        throw new ModelError(`The model file ${path} did not load: ${causeOf(error)}. Install Keyphrases again.`);
      }
      const reason = `${DEVICE_NAMES[device]} did not load: ${causeOf(error)}`;
      if (this.options.device === 'cuda' && !this.announced) throw new ModelError(`${reason}.`);
      await this.leave(device, reason);
    }
    return this.open(graph);
  }

  private announce(): void {
    if (this.announced?.device === this.device) return;
    this.announced = { device: this.device, reason: this.reason };
    this.options.log(`The models run on ${DEVICE_NAMES[this.device]}, as ${this.reason}.`);
  }

  private async leave(failed: RealDevice, reason: string): Promise<void> {
    if (this.device !== failed) return;
    [this.device, this.reason] = ['cpu', reason];
    await this.releaseLoaded();
  }

  private async releaseLoaded(): Promise<void> {
    const sessions = [...this.loaded.values()];
    for (const graph of this.loaded.keys()) this.sessions.delete(graph);
    this.loaded.clear();
    await Promise.allSettled(sessions.map((session) => session.release()));
  }

  async dispose(): Promise<void> {
    await Promise.allSettled(this.sessions.values());
    await this.releaseLoaded();
  }
}

export const floatsOf = (tensor: Tensor): Float32Array => tensor.data as Float32Array;
export const intsOf = (tensor: Tensor): Int32Array => tensor.data as Int32Array;
