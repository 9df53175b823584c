import { useMemo, type ReactElement } from 'react';
import { toggledMask } from '../../../engine/clips/masks.ts';
import { maskedNodes } from '../../../runtime/clips/bones.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { PLAY_DEFAULTS, type PlayOptions } from '../../../runtime/clips/layers.ts';
import { playCall } from '../../../targets/celestial/calls.ts';
import { useAids } from '../../scope/aids.ts';
import { useBench } from '../../scope/bench.ts';
import { changeLayer, setLayerClip } from '../../scope/mixing.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Check, Field } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { ClipPicker } from '../../views/pickers/ClipPicker.tsx';
import { BoneTree } from './BoneTree.tsx';
import { Snippet } from './Snippet.tsx';

const NUMBERS = [
  { key: 'fade', label: 'Fade', unit: 'seconds', min: 0, max: 60 },
  { key: 'speed', label: 'Speed', unit: '0 freezes; below 0, backwards', min: -100, max: 100 },
  { key: 'weight', label: 'Weight', unit: 'from 0 to 1', min: 0, max: 1 },
  { key: 'start', label: 'Start', unit: 'seconds into the clip', min: 0, max: 86_400 },
] as const;

const SWITCHES = [
  { key: 'hold', label: 'Hold', hint: 'A one-shot keeps its last frame' },
  { key: 'additive', label: 'Additive', hint: 'Adds the clip’s difference from the rest pose' },
  { key: 'root_motion', label: 'Root motion', hint: 'The root bone’s walk moves the entity' },
] as const;

const NO_MASK: readonly string[] = [];

export function LayerForm({ set }: { set: ClipSet }): ReactElement {
  const layer = useBench((bench) => bench.layer);
  const mixed = useBench((bench) => bench.layers[bench.layer]);
  const { options = {} } = mixed ?? {};
  const change = (changed: PlayOptions): void => changeLayer(layer, changed);
  const ownLoop = set.find(mixed?.clip ?? '')?.loop;
  const [{ skeleton }, { mask = NO_MASK }] = [set, options];
  const moves = useMemo(() => maskedNodes(skeleton, mask), [skeleton, mask]);
  const picked = useAids(({ bone }) => skeleton.nodes[bone ?? -1]?.name);
  const maskTools = (
    <span className="row">
      {picked && (
        <button className="button small" onClick={() => change({ mask: [picked] })}>
          Only {picked}
        </button>
      )}
      <button className="button small" disabled={!mask.length} onClick={() => change({ mask: [] })}>
        All
      </button>
    </span>
  );
  return (
    <>
      <Section title={`Layer ${layer}`}>
        <Field label="Clip">
          <ClipPicker
            label="Clip of this layer"
            none="Nothing"
            onPick={(clip) => setLayerClip(layer, clip)}
          >
            {mixed?.clip ?? 'Choose a clip'}
          </ClipPicker>
        </Field>
        {mixed && (
          <>
            {NUMBERS.map(({ key, label, unit, ...range }) => (
              <Field key={key} label={label}>
                <NumberInput
                  label={label}
                  value={options[key] ?? PLAY_DEFAULTS[key]}
                  step={0.05}
                  {...range}
                  onCommit={(value) => change({ [key]: value })}
                />
                <span className="muted clip">{unit}</span>
              </Field>
            ))}
            <div className="row wrap refs">
              <Check
                label="Loop"
                checked={options.loop ?? ownLoop}
                onChange={(loop) => change({ loop: loop === ownLoop ? undefined : loop })}
              />
              {SWITCHES.map(({ key, ...text }) => (
                <Check
                  key={key}
                  {...text}
                  checked={options[key]}
                  onChange={(value) => change({ [key]: value })}
                />
              ))}
            </div>
            <Snippet
              label="the anim_play call"
              text={playCall(mixed.clip, { ...options, layer })}
            />
          </>
        )}
      </Section>
      {mixed && (
        <Section title="Mask" tools={maskTools}>
          <BoneTree
            skeleton={skeleton}
            verb="Move"
            isTicked={(bone) => moves[bone] ?? false}
            onToggle={(bone) => change({ mask: toggledMask(skeleton, mask, bone) })}
          />
        </Section>
      )}
    </>
  );
}
