import { Users, X } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import { LIMITS } from '../../../engine/limits.ts';
import type { Guests } from '../../../runtime/behavior/model.ts';
import { invitableTabs } from '../../scope/guests.ts';
import { changeCompany, useRun } from '../../scope/run.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Check } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { PopoverCard } from '../../ui/PopoverCard.tsx';

function CompanyForm(): ReactElement {
  const { count = 1, guests = [] } = useRun((run) => run.scenario);
  const room = LIMITS.creatures - guests.reduce((sum, party) => sum + party.count, count);
  const open = [...invitableTabs().keys()];
  const change = (index: number, party: Guests): void =>
    changeCompany({ guests: guests.with(index, party) });
  return (
    <div className="stack scenario-form">
      <label className="row">
        <span className="grow">How many of this creature</span>
        <NumberInput
          label="How many of this creature"
          value={count}
          min={1}
          max={count + room}
          onCommit={(next) => changeCompany({ count: next })}
        />
      </label>
      {guests.map((party, index) => (
        <div key={index} className="row">
          <span className={open.includes(party.file) ? 'grow clip' : 'grow clip error-text'}>
            {party.file}
            {!open.includes(party.file) && ' is not open'}
          </span>
          <Check
            label="hunts"
            checked={party.hunts ?? false}
            onChange={(hunts) => change(index, { ...party, hunts })}
          />
          <NumberInput
            label={`How many of ${party.file}`}
            value={party.count}
            min={1}
            max={party.count + room}
            onCommit={(next) => change(index, { ...party, count: next })}
          />
          <IconButton
            icon={X}
            label={`Send ${party.file} away`}
            onClick={() => changeCompany({ guests: guests.toSpliced(index, 1) })}
          />
        </div>
      ))}
      <p className="muted">Any open file that has a behavior can join.</p>
      {open.map((file) => (
        <div key={file} className="row">
          <span className="grow clip">{file}</span>
          {[false, true].map((hunts) => (
            <button
              key={String(hunts)}
              className="button small"
              aria-label={`Add ${file}${hunts ? ' as a hunter' : ''}`}
              disabled={room < 1}
              onClick={() => changeCompany({ guests: [...guests, { file, count: 1, hunts }] })}
            >
              {hunts ? 'Add as a hunter' : 'Add'}
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}

export function Company(): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger className="icon-button" aria-label="Other creatures" title="Other creatures">
        <Users />
      </Popover.Trigger>
      <PopoverCard label="The creatures" side="top">
        <CompanyForm />
      </PopoverCard>
    </Popover.Root>
  );
}
