import type { startApi } from './client.ts';

const textOf = (base64: string) => Buffer.from(base64, 'base64').toString();

/** Opens a file, and gives the requests that the editor would make to save it. */
export async function openDocument({ call }: ReturnType<typeof startApi>, path: string) {
  const opened = await call('files/open', { path });
  const project = { format: 'segue-project', version: 1, ...opened.project, edited: true };
  const pet = opened.pet && {
    path: opened.path,
    text: `${textOf(opened.base64)}# edited\n`,
    modules: opened.pet.modules.map(({ name, text }) => ({ name, text: `${text}-- edited\n` })),
    project,
    overwrites: true,
  };
  const save = (change = {}) =>
    pet
      ? call('pets/save', {
          ...pet,
          modulesFolder: opened.pet.modulesFolder,
          projectPath: opened.projectPath,
          known: opened.hashes,
          ...change,
        })
      : call('files/save', {
          ...opened,
          project,
          parentPath: opened.parent?.path ?? null,
          expected: opened.hashes,
          ...change,
        });
  /** For a pet, `target` is a folder. */
  const saveAs = (target: string, change = {}) =>
    pet
      ? call('pets/copy', {
          ...pet,
          folder: target,
          modelPaths: opened.pet.models.map(([, one]) => one),
          ...change,
        })
      : save({ path: target, projectPath: null, expected: null, ...change });
  return { opened, save, saveAs };
}
