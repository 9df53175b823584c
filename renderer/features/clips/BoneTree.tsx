import { useMemo, type ReactElement } from 'react';
import { bonesOf } from '../../../runtime/clips/bones.ts';
import { nodeLabel, type Skeleton } from '../../../runtime/clips/model.ts';
import { useAids } from '../../scope/aids.ts';
import { Checkbox } from '../../ui/Field.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';

interface Props {
  skeleton: Skeleton;
  /** What a tick means, such as "Move". */
  verb: string;
  isTicked: (bone: number) => boolean;
  onToggle: (bone: number) => void;
}

const DEEPEST_INDENT = 14;

/** Clicking a name picks the bone on the stage, and a bone picked there shows here. */
export function BoneTree({ skeleton, verb, isTicked, onToggle }: Props): ReactElement {
  const picked = useAids((aids) => aids.bone);
  const bones = bonesOf(skeleton);
  const depths = useMemo(() => {
    const byBone = new Map<number, number>();
    for (const bone of bones)
      byBone.set(bone, (byBone.get(skeleton.nodes[bone]?.parent ?? -1) ?? -1) + 1);
    return byBone;
  }, [skeleton, bones]);
  return (
    <div className="well bone-tree">
      <VirtualList items={bones} revealed={bones.indexOf(picked ?? -1)}>
        {(bone) => (
          <div
            className={`list-row${bone === picked ? ' is-picked' : ''}`}
            style={{ paddingLeft: 6 + 11 * Math.min(depths.get(bone) ?? 0, DEEPEST_INDENT) }}
          >
            <Checkbox
              label={`${verb} ${nodeLabel(skeleton, bone)}`}
              checked={isTicked(bone)}
              onChange={() => onToggle(bone)}
            />
            <button
              type="button"
              className="grow clip"
              aria-pressed={bone === picked}
              onClick={() => useAids.setState({ bone: bone === picked ? null : bone })}
            >
              {nodeLabel(skeleton, bone)}
            </button>
          </div>
        )}
      </VirtualList>
    </div>
  );
}
