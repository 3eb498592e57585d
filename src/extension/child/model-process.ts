import { ModelError } from '../../core/errors';
import type { Device } from '../../core/suggestion';
import type { Method, Params, Result } from '../../protocol/worker';
import { type Caller, type ChildEvent, Supervisor, type SupervisorOptions } from './supervisor';

export type Status =
  | { state: 'idle' }
  | { state: 'loading' }
  | { state: 'ready'; device: Exclude<Device, 'auto'>; reason: string }
  | { state: 'failed'; message: string };

export interface ModelProcessOptions extends Omit<SupervisorOptions, 'name' | 'onEvent'> {
  onStatus(status: Status): void;
  /** The process died, and the calls under way go on in a new one. */
  onRestart(message: string): void;
}

/** The worker that owns the models. Whatever goes wrong on a GPU is tried again on the CPU. */
export class ModelProcess implements Caller {
  private readonly supervisor: Supervisor;
  private status: Status = { state: 'idle' };
  private device: Device = 'auto';
  private keepToCpu = false;
  private callsUnderWay = 0;

  constructor(private readonly options: ModelProcessOptions) {
    this.supervisor = new Supervisor({
      ...options,
      name: 'model process',
      workerOptions: () => {
        const chosen = options.workerOptions();
        this.device = this.keepToCpu ? 'cpu' : chosen.device;
        return { ...chosen, device: this.device };
      },
      onEvent: (event) => this.onEvent(event),
    });
  }

  async call<M extends Method>(method: M, params: Params<M>, signal?: AbortSignal): Promise<Result<M>> {
    const keptToCpu = this.keepToCpu;
    this.callsUnderWay++;
    try {
      return await this.supervisor.call(method, params, signal);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // With `auto` the runtime has already tried the CPU.
      if (!this.keepToCpu && this.device !== 'cpu' && this.device !== 'auto') {
        this.leaveGpu(error.message);
        this.supervisor.restart();
      }
      if (this.keepToCpu && !keptToCpu) return await this.call(method, params, signal);
      this.options.log(error.message);
      this.show({ state: 'failed', message: error.message });
      throw error;
    } finally {
      if (--this.callsUnderWay === 0 && this.status.state === 'loading') this.show({ state: 'idle' });
    }
  }

  restart(): void {
    this.keepToCpu = false;
    this.show({ state: 'idle' });
    this.supervisor.restart();
  }

  dispose(): void {
    this.supervisor.dispose();
  }

  private onEvent(event: ChildEvent): void {
    if (event.type === 'loading') {
      this.show({ state: 'loading' });
    } else if (event.type === 'ready') {
      this.device = event.device;
      this.show({ state: 'ready', device: event.device, reason: event.reason });
    } else if (event.type === 'stopped' && this.status.state === 'ready') {
      this.show({ state: 'idle' });
    } else if (event.type === 'fault') {
      if (this.device !== 'cpu') this.leaveGpu('the process failed while it may have been using one.');
      this.show({ state: 'failed', message: event.message });
      if (!event.gaveUp && this.callsUnderWay > 0) this.options.onRestart(event.message);
    }
  }

  private leaveGpu(reason: string): void {
    this.keepToCpu = true;
    this.options.log(`Using the CPU and no GPU until the next restart: ${reason}`);
  }

  private show(status: Status): void {
    this.status = status;
    this.options.onStatus(status);
  }
}
