import type { ReactElement } from 'react';
import { useClips } from '../../scope/model.ts';
import { showTab, useView, type ClipPage } from '../../scope/view.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import '../../ui/inspector.css';
import { BonesForm } from './BonesForm.tsx';
import { ClipForm } from './ClipForm.tsx';
import { EntityForm } from './EntityForm.tsx';
import { LayerForm } from './LayerForm.tsx';

const FORMS = { clip: ClipForm, layer: LayerForm, bones: BonesForm, entity: EntityForm };

const PAGES = [
  { value: 'clip', label: 'Clip', hint: 'Loop, length and events' },
  { value: 'layer', label: 'Layer', hint: 'The mixer’s selected layer' },
  { value: 'bones', label: 'Bones', hint: 'The skeleton, root bone and look-at' },
  { value: 'entity', label: 'Entity', hint: 'Scale, facing and default clip' },
] as const;

function showPage(clipPage: ClipPage): void {
  if (clipPage === 'clip' || clipPage === 'layer')
    showTab(clipPage === 'clip' ? 'events' : 'mixer');
  useView.setState({ clipPage });
}

export function ClipInspector(): ReactElement {
  const set = useClips();
  const page = useView((view) => view.clipPage);
  const Form = FORMS[page];
  return (
    <section className="panel" aria-label="Inspector">
      <div className="panel-bar">
        <Segmented label="What to inspect" value={page} options={PAGES} onChange={showPage} />
      </div>
      <div className="scroll clip-inspector">{set && <Form set={set} />}</div>
    </section>
  );
}
