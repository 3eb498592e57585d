import { spawnSync } from 'node:child_process';
import { inProject, userFolder } from './lib/project.mjs';
import { ensureBuild } from './lib/set-up.mjs';

await ensureBuild();
const given = process.argv.slice(2);
const args = given.length ? given : ['suggest', inProject('examples', 'paper.tex')];
const { status } = spawnSync(process.execPath, [inProject('dist', 'cli.js'), ...args], {
  cwd: userFolder,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
