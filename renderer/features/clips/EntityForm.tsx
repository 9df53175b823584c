import { useEffect, type ReactElement } from 'react';
import { changeSettings, setEntityOptions } from '../../../engine/clips/edits.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { boundsInBlocks } from '../../../runtime/clips/entity.ts';
import {
  ENTITY_FLAGS,
  LARGEST_SCALE,
  type EntityOptions,
} from '../../../runtime/clips/settings.ts';
import { defaultEntityType, entityModelCall } from '../../../targets/celestial/calls.ts';
import { useAids } from '../../scope/aids.ts';
import { edit } from '../../scope/document.ts';
import { useFile } from '../../scope/file.ts';
import { CommitInput, NumberInput } from '../../ui/CommitInput.tsx';
import { Check, Field } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { VectorInput } from '../../ui/VectorInput.tsx';
import { ClipPicker } from '../../views/pickers/ClipPicker.tsx';
import { Snippet } from './Snippet.tsx';

const FLAG_LABELS = {
  no_shadow: 'No shadow',
  nearest: 'Crisp pixels',
  double_sided: 'Double-sided',
  no_death_tilt: 'No death tilt',
};

function change(label: string, options: EntityOptions): void {
  edit(label, (document) => setEntityOptions(document, options));
}

function short(value: number): number {
  return Number(value.toPrecision(3));
}

export function EntityForm({ set }: { set: ClipSet }): ReactElement {
  const path = useFile(({ file }) => file?.modelPath ?? '');
  const { scale = 1, yaw_offset = 0, offset = [0, 0, 0], shadow_radius, default_clip } = set.entity;
  const { min, max } = boundsInBlocks(set);
  const size = max.map((end, axis) => end - (min[axis] ?? 0));
  useEffect(() => {
    useAids.setState({ showsBlock: true });
    return () => useAids.setState({ showsBlock: false });
  }, []);

  return (
    <>
      <Section title="Size and facing">
        <Field label="Scale">
          <NumberInput
            label="Scale"
            value={scale}
            step={0.05}
            max={LARGEST_SCALE}
            onCommit={(next) => change('Set scale', { scale: next })}
          />
          <button
            className="button small"
            onClick={() => change('Set scale', { scale: short(scale / (size[1] || 1)) })}
          >
            One block tall
          </button>
        </Field>
        <Field label="">
          <span className="muted" data-testid="entity-size">
            {size.map(short).join(' × ')} blocks
          </span>
        </Field>
        <Field label="Yaw offset">
          <NumberInput
            label="Yaw offset"
            value={yaw_offset}
            min={-360}
            max={360}
            step={0.5}
            onCommit={(next) => change('Set yaw offset', { yaw_offset: next })}
          />
          <button
            className="button small"
            title="Turn it until it faces along the arrow"
            onClick={() => change('Set yaw offset', { yaw_offset: (yaw_offset + 90) % 360 })}
          >
            Turn 90°
          </button>
        </Field>
        <Field label="Offset">
          <VectorInput
            label="Offset"
            value={offset}
            onCommit={(next) => change('Set offset', { offset: next })}
          />
        </Field>
      </Section>
      <Section title="In the game">
        <Field label="Type">
          <CommitInput
            className="grow"
            aria-label="Entity type"
            placeholder={defaultEntityType(path)}
            value={set.settings.entityType ?? ''}
            onCommit={(text) =>
              edit('Set entity type', (document) =>
                changeSettings(document, { entityType: text || undefined }),
              )
            }
          />
        </Field>
        <Field label="Default clip">
          <ClipPicker
            label="Default clip"
            none="None"
            onPick={(clip) => change('Set default clip', { default_clip: clip ?? undefined })}
          >
            {default_clip ?? 'None'}
          </ClipPicker>
        </Field>
        <Field label="Shadow">
          <CommitInput
            type="number"
            step="any"
            min={0}
            aria-label="Shadow radius"
            value={String(shadow_radius ?? '')}
            onCommit={(text) =>
              change('Set shadow radius', {
                shadow_radius: text === '' ? undefined : Math.max(0, Number(text)),
              })
            }
          />
          <span className="muted clip">radius; empty for the fallback’s</span>
        </Field>
        <div className="check-grid">
          {ENTITY_FLAGS.map((flag) => (
            <Check
              key={flag}
              label={FLAG_LABELS[flag]}
              checked={set.entity[flag]}
              onChange={(value) => change('Set flag', { [flag]: value || undefined })}
            />
          ))}
        </div>
        <Snippet label="the entity_model call" text={entityModelCall(path, set.settings)} />
      </Section>
    </>
  );
}
