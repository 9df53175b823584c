import { useMemo, useState, type ReactElement } from 'react';
import { actionPlaying } from '../../../engine/build/accept.ts';
import { buildCreature } from '../../../engine/build/build.ts';
import {
  ROLES,
  loopOfRole,
  plainIdle,
  proposeCasting,
  type Part,
  type Role,
} from '../../../engine/build/roles.ts';
import { BEHAVIOR_STYLES, type BehaviorStyle } from '../../../engine/build/styles.ts';
import { USES_OF_STYLE, usableClips, usesOf } from '../../../engine/build/uses.ts';
import { distinctName } from '../../../engine/clips/clip-names.ts';
import { strideOf } from '../../../engine/clips/strides.ts';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { describeSeconds, type Clip, type ClipSet } from '../../../runtime/clips/clip-set.ts';
import { capitalised, count } from '../../../runtime/common/prose.ts';
import { showDialog } from '../../scope/dialog.ts';
import { currentGraphs, edit } from '../../scope/document.ts';
import { resetGraph } from '../../scope/graph-view.ts';
import { currentClips } from '../../scope/model.ts';
import { openPreview } from '../../scope/preview.ts';
import { NEW_SCENARIO, runScenario } from '../../scope/run.ts';
import { showWorkspace } from '../../scope/view.ts';
import { Checkbox, Field } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Select } from '../../ui/Select.tsx';
import { MovingPreview } from './MovingPreview.tsx';
import { ProposedGraph } from './ProposedGraph.tsx';
import './clips.css';

const ROLE_LABELS: Record<Role, string> = {
  idle: 'Idle',
  gait: 'Gait',
  link: 'Link',
  attack: 'Attack',
  hit: 'Hit',
  death: 'Death',
  jump: 'Jump',
  gesture: 'Gesture',
  other: 'Leave out',
};

const STYLE_LABELS: Record<BehaviorStyle, string> = {
  character: 'Character: a game sets its speed, and triggers attack, hit and die',
  companion: 'Companion: follows its owner',
  animal: 'Animal: lives by its needs',
  none: 'None',
};

interface RowProps {
  set: ClipSet;
  clip: Clip;
  part: Part;
  isIdle: boolean;
  /** The controller plays it already, so there is nothing to decide. */
  isPlayed: boolean;
  onChange: (part: Part) => void;
  onChooseIdle: () => void;
}

function ClipRow({
  set,
  clip,
  part,
  isIdle,
  isPlayed,
  onChange,
  onChooseIdle,
}: RowProps): ReactElement {
  const name = distinctName(set, clip);
  const speed = part.role === 'gait' ? strideOf(set, clip)?.speed : undefined;
  const detail =
    part.role !== 'gait' ? '' : speed ? ` · ${speed} a second` : ' · no feet to measure';
  return (
    <tr data-clip={clip.key}>
      <td>
        <MovingPreview set={set} clip={clip} loops={part.loop} />
      </td>
      <td title={clip.key}>
        <strong>{name}</strong>
        <p className="muted clip">
          {describeSeconds(Number(clip.seconds.toFixed(2)))}
          {detail}
        </p>
      </td>
      {isPlayed ? (
        <td className="muted" colSpan={3}>
          In the controller already
        </td>
      ) : (
        <>
          <td>
            <Select
              label={`Role of ${name}`}
              value={part.role}
              options={ROLES}
              textOf={(role) => ROLE_LABELS[role]}
              onChange={(role) => onChange({ role, loop: loopOfRole(role, part.loop) })}
            />
          </td>
          <td>
            <Checkbox
              label={`${name} loops`}
              checked={part.loop}
              onChange={(loop) => onChange({ ...part, loop })}
            />
          </td>
          <td>
            <input
              type="radio"
              name="idle"
              aria-label={`${name} is the idle`}
              checked={isIdle}
              disabled={!part.loop || part.role === 'other'}
              onChange={onChooseIdle}
            />
          </td>
        </>
      )}
    </tr>
  );
}

interface Props {
  before: ControllerDocument;
  set: ClipSet;
  firstStyle: BehaviorStyle;
  reason: string | undefined;
  close: (built: ControllerDocument | null) => void;
}

function BuildDialog({ before, set, firstStyle, reason, close }: Props): ReactElement {
  const [casting, setCasting] = useState(() => proposeCasting(set));
  const [style, setStyle] = useState(firstStyle);
  const { document, notes } = useMemo(
    () => buildCreature(before, set.skeleton, casting, style),
    [before, set, casting, style],
  );
  const [states, actions] = [
    document.controller.stateCount - before.controller.stateCount,
    document.controller.actions.length - before.controller.actions.length,
  ];
  function change({ key }: Clip, part: Part): void {
    const parts = new Map(casting.parts).set(key, part);
    const losesIdle =
      casting.idle === null || (casting.idle === key && (!part.loop || part.role === 'other'));
    setCasting({ ...casting, parts, idle: losesIdle ? plainIdle(set, parts) : casting.idle });
  }
  return (
    <Modal
      title="Build controller from clips"
      width={1120}
      submitLabel={
        actions > 0
          ? `Add ${count(states, 'state')} and ${count(actions, 'action')}`
          : 'Add the behavior'
      }
      canSubmit={actions > 0 || document.behavior !== before.behavior}
      onCancel={() => close(null)}
      onSubmit={() => close(document)}
    >
      <p className="muted">
        {reason} Correct any role that is wrong, and the graph follows. All of it can be changed
        afterwards.
      </p>
      <div className="proposal">
        <div className="scroll well">
          <table className="table">
            <thead>
              <tr>
                <th style={{ width: 66 }} aria-label="Preview" />
                <th>Clip</th>
                <th style={{ width: 104 }}>Role</th>
                <th style={{ width: 42 }}>Loop</th>
                <th style={{ width: 42 }} title="The idle that it starts in">
                  Start
                </th>
              </tr>
            </thead>
            <tbody>
              {set.clips.map((clip) => (
                <ClipRow
                  key={clip.key}
                  {...{ set, clip }}
                  part={casting.parts.get(clip.key) ?? { role: 'other', loop: false }}
                  isIdle={casting.idle === clip.key}
                  isPlayed={actionPlaying(before.controller, set, clip.key) !== undefined}
                  onChange={(part) => change(clip, part)}
                  onChooseIdle={() => setCasting({ ...casting, idle: clip.key })}
                />
              ))}
            </tbody>
          </table>
        </div>
        <div className="stack">
          <ProposedGraph document={document} />
          {!before.behavior && (
            <Field label="Behavior">
              <Select
                label="Behavior"
                value={style}
                options={BEHAVIOR_STYLES}
                textOf={(one) => STYLE_LABELS[one]}
                onChange={setStyle}
              />
            </Field>
          )}
          {!before.behavior && USES_OF_STYLE[style] && (
            <div className="row">
              {USES_OF_STYLE[style].map((use) => (
                <label key={use} className="row grow">
                  <span className="muted" style={{ flex: 'none' }}>
                    {capitalised(use)}
                  </span>
                  <Select
                    label={`Clip to ${use} with`}
                    className="grow"
                    value={usesOf(set, casting)[use] ?? ''}
                    options={['', ...usableClips(set, casting).map(({ key }) => key)]}
                    textOf={(key) => (key ? distinctName(set, { key }) : 'none')}
                    onChange={(key) =>
                      setCasting({ ...casting, uses: { ...casting.uses, [use]: key || null } })
                    }
                  />
                </label>
              ))}
            </div>
          )}
          {notes.map((note) => (
            <p key={note} className="warning-text">
              {note}
            </p>
          ))}
        </div>
      </div>
    </Modal>
  );
}

export async function showBuildController(
  reason?: string,
  firstStyle: BehaviorStyle = 'character',
): Promise<void> {
  const [set, before] = [currentClips(), currentGraphs()];
  if (!set) return;
  const built = await showDialog<ControllerDocument>((close) => (
    <BuildDialog {...{ before, set, firstStyle, reason, close }} />
  ));
  // The model's files may have been reloaded while the dialog was open.
  if (built && currentGraphs() !== before)
    return showBuildController('The model has changed meanwhile.', firstStyle);
  if (!built || !edit('Build controller', () => built)) return;
  showWorkspace('graphs');
  openPreview(currentGraphs(), undefined);
  resetGraph();
  if (built.behavior !== before.behavior) runScenario(NEW_SCENARIO);
}
