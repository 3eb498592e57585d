import { describe, expect, it, vi } from 'vitest';
import { ModelError } from '../../src/core/errors';
import type { Device } from '../../src/core/suggestion';
import { Graphs } from '../../src/runtime/graphs';
import { loadRuntime } from '../../src/runtime/load-runtime';
import type { ModelFolder } from '../../src/runtime/model-folder';

vi.mock('../../src/runtime/load-runtime');

/** Graphs on a runtime whose sessions answer with the name of their device, and whose GPU fails when told to. */
function graphsOn(device: Device) {
  const gpu = { failure: '' };
  const log: string[] = [];
  const open = new Set<{ provider: string }>();
  async function create(path: string, { executionProviders: [provider] }: { executionProviders: string[] }) {
    const work = () => {
      if (provider !== 'cpu' && gpu.failure) throw new Error(gpu.failure);
      return { provider, path };
    };
    const session = { ...work(), inputNames: [], run: async () => work(), release: async () => open.delete(session) };
    open.add(session);
    return session;
  }
  vi.mocked(loadRuntime).mockReturnValue({ InferenceSession: { create } } as never);
  const folder = { path: (name: string) => name, has: () => true, weightsOf: () => [] } as unknown as ModelFolder;
  const graphs = new Graphs(folder, { device, log: (line) => log.push(line) });
  return {
    gpu,
    log,
    graphs,
    run: async (graph: string) => (await graphs.run(graph, {})).provider,
    fileOf: async (graph: string) => (await graphs.run(graph, {})).path,
    openOn: () => [...open].map(({ provider }) => provider),
  };
}

it('gives a GPU the graph without activation quantisation, and the CPU its own after a failure', async () => {
  const { gpu, fileOf } = graphsOn('cuda');
  expect(await fileOf('encoder')).toBe('encoder.gpu.onnx');
  gpu.failure = 'out of memory';
  expect(await fileOf('encoder')).toBe('encoder.onnx');
});

describe('a GPU that fails', () => {
  it.each<Device>(['dml', 'coreml'])('at loading leaves %s for the CPU, with the reason in the log', async (device) => {
    const { gpu, log, run } = graphsOn(device);
    gpu.failure = 'no adapter';
    expect(await run('first')).toBe('cpu');
    expect(log).toEqual([expect.stringMatching(/CPU.*no adapter/)]);
  });

  it('at loading is an error where CUDA was asked for', async () => {
    const { gpu, run } = graphsOn('cuda');
    gpu.failure = 'no driver';
    await expect(run('first')).rejects.toThrow(new ModelError('CUDA did not load: no driver.'));
  });

  it('while graphs load ahead leaves each of them open once, on the CPU', async () => {
    const { gpu, graphs, run, openOn } = graphsOn('cuda');
    await run('first');
    const loading = graphs.loadAhead(['second', 'third']);
    gpu.failure = 'out of memory';
    expect(await Promise.all([run('first'), run('second'), run('third')])).toEqual(['cpu', 'cpu', 'cpu']);
    await loading;
    expect(openOn()).toEqual(['cpu', 'cpu', 'cpu']);
    await graphs.dispose();
    expect(openOn()).toEqual([]);
  });

  it('in mid-run answers the same request on the CPU, frees the GPU and stays off it', async () => {
    const { gpu, log, run, openOn } = graphsOn('cuda');
    expect([await run('first'), await run('second')]).toEqual(['cuda', 'cuda']);
    gpu.failure = 'out of memory';
    expect(await Promise.all([run('first'), run('second')])).toEqual(['cpu', 'cpu']);
    gpu.failure = '';
    expect(await run('third')).toBe('cpu');
    expect(openOn()).toEqual(['cpu', 'cpu', 'cpu']);
    expect(log).toEqual([expect.stringContaining('CUDA'), expect.stringMatching(/CPU.*out of memory/)]);
  });
});
