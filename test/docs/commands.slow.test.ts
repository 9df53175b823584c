import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { encodeDocument } from '../../documents/kinds.ts';
import { addMotion } from '../../engine/controller/edits/add-motion.ts';
import { load } from '../../main/cli/load.ts';
import { copySamplesTo } from '../main/server/remote.ts';
import { SAMPLE } from '../support/creatures.ts';
import { REPOSITORY } from '../support/data.ts';
import { temporaryFolder } from '../support/folders.ts';
import { PAGES, commandsOn, textOf } from './pages.ts';

const ADDRESS = /^http:\/\/127\.0\.0\.1:\d+\//;

/** A command that opens the editor has succeeded once it prints its address. */
async function run(folder: string, given: string[]) {
  // Only on Linux does an empty DISPLAY keep Electron from being fetched and started.
  const opensEditor = !/^[a-z-]+$/.test(given[0] ?? '');
  const args = opensEditor && process.platform !== 'linux' ? ['serve', ...given] : given;
  const env = {
    ...process.env,
    SEGUE_HOME: join(folder, 'home'),
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
  };
  const child = spawn(process.execPath, [join(REPOSITORY, 'bin/segue.js'), ...args], {
    cwd: folder,
    env,
  });
  onTestFinished(() => void child.kill());
  let [stdout, stderr] = ['', ''];
  child.stderr.on('data', (text) => (stderr += text));
  child.stdout.on('data', (text) => ADDRESS.test((stdout += text)) && child.kill());
  const [code] = await once(child, 'close');
  expect(ADDRESS.test(stdout) ? 0 : code, `segue ${given.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function folderWithSamples(): string {
  const folder = temporaryFolder();
  copySamplesTo(join(folder, 'samples'));
  return folder;
}

const TUTORIAL = 'docs/petz.md';

it.each(PAGES.filter((page) => page !== TUTORIAL && commandsOn(page).length > 0))(
  'runs the commands of %s, in order',
  async (page) => {
    const folder = folderWithSamples();
    for (const args of commandsOn(page)) expect(await run(folder, args)).not.toBe('');
  },
);

it('plays what the tutorial says, on the file that its steps save', async () => {
  const folder = folderWithSamples();
  const { document, encoding } = await load(SAMPLE);
  const motion = { name: '', frames: [234, 254], loop: [241, 247], anchor: 9, host: 43 };
  writeFileSync(
    join(folder, 'boom.scp'),
    encodeDocument(addMotion(document, motion).document, encoding),
  );
  const outputs = [];
  for (const args of commandsOn(TUTORIAL)) outputs.push(await run(folder, [...args, '--json']));
  const actions = JSON.parse(outputs[0]).played.map(({ action }) => action);
  expect(textOf(TUTORIAL)).toContain(`It plays ${actions.join(', ')}.`);
});
