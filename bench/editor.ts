// Times the packaged extension in a real VS Code, and prints a Markdown table.
import { readFileSync } from 'node:fs';
import type { IntervalHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Editor } from '../test/editor/support/editor';
import { latex, SENSORS, SOILS } from '../test/editor/support/manuscripts';
import { withInstalledEditor } from '../test/editor/support/once';
import { median } from './table';

const WINDOWS = 5;
const IDLE_SECONDS = 10;
/** The window's own start, or the work before, must not count. */
const SETTLE_MS = 3000;

const paperOfSize = (bytes: number): string =>
  latex().replace('The body.', `${SOILS}\n\n`.repeat(Math.round(bytes / SOILS.length)));

/** Loading the code and calling `activate`, between the extension host's own marks. */
function ownActivationMs(editor: Editor): Promise<number> {
  return editor.inHost(() => {
    const { MonacoPerformanceMarks } = globalThis as unknown as {
      MonacoPerformanceMarks: { getMarks(): { name: string; startTime: number }[] };
    };
    let ms = 0;
    for (const step of ['LoadExtensionCode', 'ActivateExtension']) {
      for (const [when, sign] of [
        ['will', -1],
        ['did', 1],
      ] as const) {
        const name = `code/extHost/${when}${step}/keyphrases.keyphrases`;
        const mark = MonacoPerformanceMarks.getMarks().find((one) => one.name === name);
        if (!mark) throw new Error(`This VS Code does not set the mark ${name}.`);
        ms += sign * mark.startTime;
      }
    }
    return Math.round(ms);
  });
}

/** VS Code's figure also counts the wait while other extensions load. */
async function reportedActivationMs(editor: Editor): Promise<number> {
  await editor.execute('workbench.action.showRuntimeExtensions');
  const time = editor.page
    .locator('.runtime-extensions-editor .extension', { hasText: 'Keyphrases' })
    .getByText(/\d+ms/);
  const ms = Number(/(\d+)ms/.exec(await time.innerText())?.[1]);
  await editor.clear();
  return ms;
}

async function longestBlockMs(editor: Editor, work: () => Promise<unknown>): Promise<string> {
  await sleep(SETTLE_MS);
  await editor.inHost((_api, _argument, require) => {
    const delay = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    Object.assign(globalThis, { delay });
  });
  await work();
  const nanoseconds = await editor.inHost(() => {
    const { delay } = globalThis as unknown as { delay: IntervalHistogram };
    delay.disable();
    return delay.max;
  });
  return `${(nanoseconds / 1e6).toFixed(0)} ms`;
}

async function whileTyping(editor: Editor, name: string, text: string): Promise<string> {
  await editor.open(name, text);
  await editor.placeCursorAfter('Things.');
  const block = await longestBlockMs(editor, async () => {
    for (const word of ' It also lowers the cost of maintenance.'.split(/(?= )/)) {
      await editor.page.keyboard.type(word, { delay: 100 });
      await sleep(500);
    }
    await sleep(SETTLE_MS);
  });
  await editor.clear();
  return block;
}

async function megabytesAfterAThousand(editor: Editor): Promise<string> {
  await editor.redraftAbstract(Array.from({ length: 1000 }, () => `${SENSORS} Draft ${Math.random()}.`));
  await sleep(SETTLE_MS);
  await editor.panel.titles();
  const host = await editor.inHost(() => process.pid);
  const megabytes = (id: number): string =>
    (Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]) / 1024).toFixed(0);
  return `${megabytes(editor.modelProcesses().at(-1)!)} + ${megabytes(host)} MB`;
}

async function idleCpuMs(id: number): Promise<number> {
  const used = (): number => {
    const [user, system] = readFileSync(`/proc/${id}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
    return (Number(user) + Number(system)) * 10;
  };
  await sleep(IDLE_SECONDS * 1000);
  const before = used();
  await sleep(IDLE_SECONDS * 1000);
  return used() - before;
}

async function measure(editor: Editor): Promise<void> {
  const row = (name: string, value: string): void => console.log(`| ${name} | ${value} |`);
  row('In VS Code', 'Measured');
  row('---', '---');

  const own: number[] = [];
  const reported: number[] = [];
  while (own.length < WINDOWS) {
    await editor.reload();
    reported.push(await reportedActivationMs(editor));
    own.push(await ownActivationMs(editor));
  }
  const spread = (times: number[]): string => `${median(times)} ms, ${Math.max(...times)} ms`;
  row(`Activation, median and longest of ${WINDOWS} windows`, spread(own));
  row('The same with the wait for other extensions, as VS Code reports it', spread(reported));

  row(
    'Longest block while typing in a text file, which the extension ignores',
    await whileTyping(editor, 'a.txt', paperOfSize(1e5)),
  );
  await editor.open('first.tex', paperOfSize(1e5));
  const firstUse = await longestBlockMs(editor, async () => {
    const [first] = await editor.suggest('first.tex');
    await editor.panel.titles();
    await editor.panel.add(first);
    await editor.panel.button(`Remove ${first}`).waitFor();
  });
  row('Longest block from the first command to an added keyword', firstUse);
  await editor.clear();
  row(
    'Longest block while typing in the abstract of a 100 KB paper',
    await whileTyping(editor, 'b.tex', paperOfSize(1e5)),
  );
  row('The same in a 1 MB paper', await whileTyping(editor, 'c.tex', paperOfSize(1e6)));

  await editor.suggest('storm.tex', latex());
  row('Memory of the model process and the extension host after 1,000 requests', await megabytesAfterAThousand(editor));
  row('The same after 2,000', await megabytesAfterAThousand(editor));
  row(
    `CPU time of the idle model process in ${IDLE_SECONDS} s`,
    `${await idleCpuMs(editor.modelProcesses().at(-1)!)} ms`,
  );
}

void withInstalledEditor({}, measure);
