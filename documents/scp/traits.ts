import { withoutDrafts, withoutStrayLabels } from '../../engine/controller/edits/labels.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import { baseName } from '../../formats/file-names.ts';
import { resourceOf } from '../../formats/pe/extract.ts';
import { EMPTY_PROJECT } from '../../formats/project/empty-project.ts';
import type { Project } from '../../formats/project/project.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { memoize } from '../../runtime/common/collections.ts';
import { actionsById, type Action } from '../../runtime/controller/model.ts';
import { hasComments } from '../../runtime/controller/steps.ts';
import type { DocumentTraits, ScpDocument } from '../document.ts';
import { edited, sandboxOfGraphs, totalsOfGraphs, withGraphScenarios } from '../graphs.ts';
import { encodeScp } from './binary.ts';
import { decodeScp } from './codec.ts';

const commentedScriptsOf = memoize(({ scripts }: Action) => {
  const texts = scripts.flatMap((script, index) =>
    hasComments(script) ? [[index, printScript(script, NO_NAMES)] as const] : [],
  );
  return texts.length > 0 ? Object.fromEntries(texts) : null;
});

/** A project also keeps the scripts that have comments, which a binary SCP cannot hold. */
function projectOf({ controller, labels, behavior }: ScpDocument, base: Project | null): Project {
  const actions: Project['actions'] = { ...labels.actions };
  for (const action of actionsById(controller).values()) {
    const commented = commentedScriptsOf(action);
    if (commented) actions[action.id] = { ...actions[action.id], commented };
  }
  return { ...EMPTY_PROJECT, ...base, ...labels, actions, behavior };
}

export const SCP_TRAITS: DocumentTraits<ScpDocument> = {
  capabilities: ['controller', 'frames'],
  decode: decodeScp,
  encode: encodeScp,
  projectOf,
  withOldFile(document, own, old) {
    // A controller's text holds names too, which are laid over the document's. An SCP's comments are in the saved project.
    const isText = own.encoding.format === 'text';
    const { controller, labels, encoding } = decodeScp(
      own.gameFile ? resourceOf(old, baseName(own.path)) : old,
      isText ? projectOf(document, own.project) : own.project,
    );
    const restored = { ...document, controller, ...(isText && { labels }) };
    return { ...edited(restored, (all) => withoutStrayLabels(withoutDrafts(all))), encoding };
  },
  withOldProject(document, own, old) {
    const bytes = encodeScp(document, { ...own.encoding, format: 'binary' });
    const { controller, labels, behavior } = decodeScp({ name: own.path, bytes }, old);
    return edited({ ...document, controller, labels, behavior }, withoutStrayLabels);
  },
  sandboxOf: sandboxOfGraphs,
  withScenarios: withGraphScenarios,
  clipSettingsOf: () => undefined,
  totalsOf: totalsOfGraphs,
};
