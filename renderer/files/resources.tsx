import { isOfType } from '../../formats/pe/names.ts';
import { answerForWindow, api } from '../scope/api.ts';
import { showDialog } from '../scope/dialog.ts';
import { ResourceList } from './ResourceList.tsx';

/**
 * For a game file, the path of its resource of this type, asking if there is not exactly one.
 * Any other path stays as it is. Null if the user backed out.
 */
export async function chooseResource(
  path: string | null,
  type: 'scp' | 'bhd',
  { alwaysAsks = false } = {},
): Promise<string | null> {
  if (!path) return null;
  const { resources } = await answerForWindow(api.game.resources.$post({ json: { path } }));
  if (!resources) return path;
  const [only, another] = resources.filter((resource) => isOfType(resource, type));
  if (only && !another && !alwaysAsks) return only.path;
  return showDialog<string>((close) => (
    <ResourceList gameFile={path} resources={resources} type={type} close={close} />
  ));
}
