import type { startApi } from './client.ts';

const textOf = (base64: string) => Buffer.from(base64, 'base64').toString();

/** Sends a write, and if files are in its way, again with leave to replace them. */
export async function replacing(
  { send, call }: ReturnType<typeof startApi>,
  route: string,
  json: object,
) {
  const response = await send(route, json);
  if (response.ok) return response.json();
  const { obstacles } = await response.json();
  const agreed = Object.fromEntries(obstacles.map(({ path, hash }) => [path, hash]));
  return call(route, { ...json, agreed });
}

/** Opens a file, and gives the requests that the editor would make to save it with edits. */
export async function openDocument(api: ReturnType<typeof startApi>, path: string) {
  const opened = await api.call('files/open', { path });
  const scenarios = [{ name: 'edited', seed: 1, changes: [] }];
  const edited = opened.pet ? { scenarios } : { entityType: opened.modelPath ? 'a:b' : undefined };
  const request = {
    ...opened,
    project: { format: 'segue-project', version: 1, ...opened.project, edited: true, ...edited },
    parentPath: opened.parent?.path ?? null,
    expected: opened.hashes,
    ...(opened.pet && {
      base64: Buffer.from(`${textOf(opened.base64)}# edited\n`).toString('base64'),
    }),
  };
  const petWith = ({ modules = undefined }, copy?) =>
    opened.pet && {
      modulesFolder: opened.pet.modulesFolder,
      modules:
        modules ??
        opened.pet.modules.map(({ name, text }) => ({ name, text: `${text}-- edited\n` })),
      copy,
    };
  const saveRequest = (change = {}) => ({ ...request, pet: petWith(change), ...change });
  /** For a pet, `target` is a folder. */
  const saveAsRequest = (target: string, change = {}) => ({
    ...request,
    projectPath: null,
    expected: null,
    ...(opened.pet
      ? {
          pet: petWith(change, {
            folder: target,
            modelPaths: opened.pet.models.map(([, one]) => one),
          }),
        }
      : { path: target }),
    ...change,
  });
  return {
    opened,
    saveRequest,
    saveAsRequest,
    save: (change = {}) => api.call('files/save', saveRequest(change)),
    saveAs: (target: string, change = {}) => api.call('files/save', saveAsRequest(target, change)),
  };
}
