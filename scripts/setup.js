// Installs and builds whatever is missing or stale. It runs before any package is there, so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

/**
 * @param {string[]} paths files and folders under the root
 * @returns {string}
 */
function fingerprint(paths) {
  const hash = createHash('sha256').update(
    `${process.platform} ${process.arch} ${process.versions.modules}`,
  );
  for (const path of paths.map((name) => join(root, name))) {
    const inside = statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true, encoding: 'utf8' })
      : [''];
    for (const name of inside.sort()) {
      if (statSync(join(path, name)).isFile())
        hash.update(name).update(readFileSync(join(path, name)));
    }
  }
  return hash.digest('hex');
}

/**
 * Runs `command` unless it has already run on these inputs.
 * @param {{ stamp: string, inputs: string[], message: string, command: string }} step
 * @returns {void}
 */
function ensure({ stamp, inputs, message, command }) {
  const stampPath = join(root, stamp);
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === fingerprint(inputs)) return;
  console.error(message);
  // An npm that runs this script hands its flags down, and these would spoil the install.
  const env = {
    ...process.env,
    npm_config_global: undefined,
    npm_config_dry_run: undefined,
    npm_config_allow_scripts: undefined,
  };
  // Standard output is left to the command that follows.
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) {
    console.error(`"${command}" failed.`);
    process.exit(1);
  }
  writeFileSync(stampPath, fingerprint(inputs));
}

// To prepare a git URL for a global install, npm links to its clone, which it then deletes.
const { _PACOTE_NO_PREPARE_, npm_config_global, npm_config_install_links } = process.env;
if (_PACOTE_NO_PREPARE_ && npm_config_global === 'true' && npm_config_install_links !== 'true') {
  console.error('To install Segue globally from git, add --install-links.');
  process.exit(1);
}

// npm runs "prepare" at the end of an install, which must not start another.
const isInstalled =
  process.env.npm_lifecycle_event === 'prepare' && existsSync(join(root, 'node_modules', 'vite'));

// Only Node 20's SQLite needs a script. From a lockfile, npm would also run node-gyp for the
// prebuilt one, which fails on a computer with no build tools.
const scripts = Number(process.versions.napi) >= 10 ? ' --ignore-scripts' : '';

if (!isInstalled)
  ensure({
    stamp: 'node_modules/.segue-stamp',
    inputs: ['package-lock.json'],
    message:
      'Installing packages. On Node 20 this may compile SQLite, which takes about two minutes…',
    command: `npm install --include=dev --no-save --no-audit --no-fund --loglevel=error${scripts}`,
  });
ensure({
  stamp: 'dist/.segue-stamp',
  inputs: [
    'package-lock.json',
    'bin',
    'runtime',
    'engine',
    'formats',
    'targets',
    'documents',
    'main',
    'renderer',
    'scripts',
    'docs',
  ],
  message: 'Building…',
  command: 'npm run --silent build',
});
