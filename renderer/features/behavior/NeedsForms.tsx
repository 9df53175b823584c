import { Download, Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { withCallees } from '../../../engine/behavior/pushers.ts';
import { referencesOf } from '../../../engine/controller/references.ts';
import { DEFAULT_CONFIG } from '../../../runtime/animal/config.ts';
import { SETTINGS, type Setting } from '../../../runtime/animal/form.ts';
import type { ActionKind, Mode } from '../../../runtime/animal/model.ts';
import { configFaults } from '../../../runtime/animal/settings.ts';
import type { AnimalNeeds, Deed } from '../../../runtime/behavior/model.ts';
import { DEEDS_OF_MODE } from '../../../runtime/behavior/nodes.ts';
import { groupBy } from '../../../runtime/common/collections.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import { cueName } from '../../../runtime/controller/vocabulary.ts';
import { useController } from '../../scope/document.ts';
import { useClips } from '../../scope/model.ts';
import { CommitInput, NumberInput } from '../../ui/CommitInput.tsx';
import { Field } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { Select } from '../../ui/Select.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { editNeeds } from './editing.ts';
import { OptionalAction } from './fields.tsx';

function DeedForm({ kind, deed }: { kind: ActionKind; deed: Deed | undefined }): ReactElement {
  const controller = useController();
  const change = (next: Deed | undefined): boolean =>
    editNeeds(`Bind ${kind}`, (needs) => ({ ...needs, deeds: { ...needs.deeds, [kind]: next } }));
  const played = [...withCallees(controller, deed ? [deed.action] : [])].flatMap(
    (id) => findAction(controller, id) ?? [],
  );
  const set = useClips();
  const raised = new Set(
    played
      .map(referencesOf)
      .flatMap(({ cues, clips }) => [
        ...cues,
        ...[...clips].flatMap((clip) => set?.find(clip)?.events.map(({ name }) => name) ?? []),
      ]),
  );
  function describeMoment(cue: string | number): string {
    const what = typeof cue === 'number' ? `cue ${cueName(cue)}` : `event ${cue}`;
    return cue === ''
      ? 'when the action ends'
      : `on the ${what}${raised.has(cue) ? '' : ' (never raised)'}`;
  }
  return (
    <Section title={`Each ${{ eat: 'bite', drink: 'sip', attack: 'attack' }[kind]}`}>
      <Field label="Pushes">
        <OptionalAction
          label={`Action to ${kind}`}
          none="nothing: it counts at once"
          value={deed?.action}
          onPick={(action) => change(action === undefined ? undefined : { action })}
        />
      </Field>
      {deed && (
        <label className="field">
          <span>Counts</span>
          <Select<string | number>
            label="Counts"
            value={deed.confirmOn ?? ''}
            options={['', ...raised, deed.confirmOn ?? '']}
            textOf={describeMoment}
            onChange={(cue) => change({ ...deed, confirmOn: cue === '' ? undefined : cue })}
          />
        </label>
      )}
      {deed && raised.size === 0 && (
        <p className="muted">
          Add {set ? 'an event to the action’s clip' : 'a cue to the action’s script'} to make it
          count on that frame.
        </p>
      )}
    </Section>
  );
}

export function ModeForm({ brain, mode }: { brain: AnimalNeeds; mode: Mode }): ReactElement {
  const deed = DEEDS_OF_MODE[mode];
  return (
    <>
      <Section title="While in this mode">
        <Field label="Pushes">
          <OptionalAction
            label="Action of the mode"
            none={mode === 'idle' ? 'nothing' : 'the same as idle'}
            value={brain.modes[mode]}
            onPick={(action) =>
              editNeeds(`Bind ${mode}`, (needs) => ({
                ...needs,
                modes: { ...needs.modes, [mode]: action },
              }))
            }
          />
        </Field>
      </Section>
      {deed && <DeedForm kind={deed} deed={brain.deeds[deed]} />}
    </>
  );
}

function SettingField({ setting, brain }: { setting: Setting; brain: AnimalNeeds }): ReactElement {
  const { key, label } = setting;
  const value = brain.config[key] ?? DEFAULT_CONFIG[key];
  const change = (next: string | number): boolean =>
    editNeeds(`Set ${label.toLowerCase()}`, (needs) => {
      const { [key]: _old, ...others } = needs.config;
      return {
        ...needs,
        config: next === DEFAULT_CONFIG[key] ? others : { ...others, [key]: next },
      };
    });
  return (
    <Field label={label} title={`${key}: ${setting.help}`}>
      {setting.kind === 'text' && (
        <CommitInput aria-label={label} className="grow" value={String(value)} onCommit={change} />
      )}
      {setting.kind === 'choice' && (
        <Select label={label} value={value} options={setting.options} onChange={change} />
      )}
      {setting.kind === 'number' && (
        <NumberInput
          label={label}
          value={Number(value)}
          min={setting.min}
          max={setting.max}
          step={setting.whole ? 1 : 0.1}
          onCommit={change}
        />
      )}
      {value !== DEFAULT_CONFIG[key] && (
        <button
          className="link"
          title={`Go back to ${DEFAULT_CONFIG[key]}`}
          onClick={() => change(DEFAULT_CONFIG[key])}
        >
          reset
        </button>
      )}
    </Field>
  );
}

export function NeedsSettings({ brain }: { brain: AnimalNeeds }): ReactElement {
  const faults = configFaults(brain.config);
  return (
    <>
      <Section>
        <Field label="Preset">
          <CommitInput
            id="inspector-name"
            aria-label="Preset name"
            className="grow"
            value={brain.preset}
            onCommit={(preset) =>
              preset && editNeeds('Rename preset', (needs) => ({ ...needs, preset }))
            }
          />
          <CommandButton id="behavior.import" icon={Upload} text="Import" />
          <CommandButton id="export.animal" icon={Download} text="Export" />
        </Field>
      </Section>
      {[...groupBy(SETTINGS, (setting) => setting.group)].map(([group, settings]) => (
        <Section key={group} title={group}>
          {settings.map((setting) => (
            <div className="settings-form" key={setting.key}>
              <SettingField setting={setting} brain={brain} />
              {faults.map(
                ({ key, message }) =>
                  key === setting.key && (
                    <p className="error-text" key={message}>
                      {message}
                    </p>
                  ),
              )}
            </div>
          ))}
        </Section>
      ))}
    </>
  );
}
