import type { ReactElement } from 'react';
import { changeSettings } from '../../../engine/clips/edits.ts';
import { bonesOf, findBone } from '../../../runtime/clips/bones.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { LOOK_DEFAULTS } from '../../../runtime/clips/look-at.ts';
import { nodeLabel, type Vec3 } from '../../../runtime/clips/model.ts';
import { lookAtCall } from '../../../targets/celestial/calls.ts';
import { changeLook, toggleLooking, useAids } from '../../scope/aids.ts';
import { useDrawnBone } from '../../scope/bench.ts';
import { edit } from '../../scope/document.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Check, Field } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { VectorInput } from '../../ui/VectorInput.tsx';
import { BoneTree } from './BoneTree.tsx';
import { Snippet } from './Snippet.tsx';

const LIMITS = [
  { key: 'speed', label: 'Speed', unit: 'degrees a second', max: 3600 },
  { key: 'yaw', label: 'Yaw', unit: 'degrees either side', max: 180 },
  { key: 'pitch', label: 'Pitch', unit: 'degrees up and down', max: 90 },
] as const;

function describeVector(vector: Vec3): string {
  return vector.map((value) => (Math.abs(value) < 0.005 ? 0 : value).toFixed(2)).join('  ');
}

function Readout(): ReactElement {
  const transform = useDrawnBone();
  return (
    <>
      {(['pos', 'forward', 'up'] as const).map((key) => (
        <Field key={key} label={key}>
          <span className="mono readout" data-testid={`bone-${key}`}>
            {transform && describeVector(transform[key])}
          </span>
        </Field>
      ))}
    </>
  );
}

export function BonesForm({ set }: { set: ClipSet }): ReactElement {
  const { skeleton, root, settings } = set;
  const { bone, look, isLooking } = useAids();
  const chain = look?.bones.map((name) => findBone(skeleton, name)) ?? [];
  const setRoot = (rootBone: string | undefined): boolean =>
    edit('Set root bone', (document) => changeSettings(document, { rootBone }));

  function toggleInChain(toggled: number): void {
    const bones = bonesOf(skeleton).filter(
      (other) => chain.includes(other) !== (other === toggled),
    );
    changeLook(set, { bones: bones.map((other) => skeleton.nodes[other]?.name ?? '') });
    useAids.setState({ isLooking: true });
  }

  return (
    <>
      <Section title={bone === null ? 'Bones' : nodeLabel(skeleton, bone)}>
        {bone === null ? (
          <p className="muted">Click a bone on the stage or in the list.</p>
        ) : (
          <Readout />
        )}
        <Field label="Root bone">
          <span className="clip" data-testid="root-bone">
            {nodeLabel(skeleton, root)}
          </span>
          {bone !== null && bone !== root && skeleton.nodes[bone]?.name && (
            <button className="button small" onClick={() => setRoot(nodeLabel(skeleton, bone))}>
              Use this one
            </button>
          )}
          {settings.rootBone !== undefined && (
            <button className="link" onClick={() => setRoot(undefined)}>
              Reset
            </button>
          )}
        </Field>
      </Section>
      <Section
        title="Look-at"
        tools={<Check label="On" checked={isLooking} onChange={() => toggleLooking(set)} />}
      >
        <p className="muted">
          Tick the bones that share the turn, then drag the target on the stage.
        </p>
        <BoneTree
          skeleton={skeleton}
          verb="Turn"
          isTicked={(other) => chain.includes(other)}
          onToggle={toggleInChain}
        />
        {LIMITS.map(({ key, label, unit, max }) => (
          <Field key={key} label={label}>
            <NumberInput
              label={`Look ${key}`}
              value={(look ?? LOOK_DEFAULTS)[key]}
              max={max}
              onCommit={(value) => changeLook(set, { [key]: value })}
            />
            <span className="muted clip">{unit}</span>
          </Field>
        ))}
        {look && (
          <>
            <Field label="Target">
              <VectorInput
                label="Target"
                value={look.target}
                onCommit={(target) => changeLook(set, { target })}
              />
            </Field>
            {look.bones.length > 0 ? (
              <Snippet label="the anim_look_at call" text={lookAtCall(look)} />
            ) : (
              <p className="muted">Tick a bone to get the anim_look_at call.</p>
            )}
          </>
        )}
      </Section>
    </>
  );
}
