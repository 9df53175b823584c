import { Film, Image, PawPrint, TriangleAlert } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import { baseName } from '../../../formats/file-names.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { count } from '../../../runtime/common/prose.ts';
import { changeLook, useLookState } from '../../scope/look.ts';
import { Field } from '../../ui/Field.tsx';
import { PopoverCard } from '../../ui/PopoverCard.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { Select } from '../../ui/Select.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { runCommand } from '../../views/commands/registry.ts';

const MOST_FAULTS = 100;

function Faults({ faults }: { faults: readonly string[] }): ReactElement {
  return (
    <ul className="look-faults" aria-label="Faults in the look" tabIndex={0}>
      {faults.slice(0, MOST_FAULTS).map((fault, index) => (
        <li key={index} title={fault}>
          <TriangleAlert className="warning-text" aria-hidden />
          {/* The folder is in the tooltip. */}
          <span>{fault.replace(/^.*?[/\\](?=[^/\\]*?: )/, '')}</span>
        </li>
      ))}
      {faults.length > MOST_FAULTS && <li>and {faults.length - MOST_FAULTS} more</li>}
    </ul>
  );
}

function Choices(): ReactElement {
  const { settings, files, look, variations, faults } = useLookState();
  const [lnz] = settings.isYoung && files.young.length > 0 ? files.young : files.adult;
  return (
    <div className="look-choices">
      {!lnz && faults.length === 0 && (
        <p className="muted">
          No LNZ was found, so the creature is drawn as plain balls. Choose one to see a breed on
          these frames.
        </p>
      )}
      <Field label="LNZ">
        <span className="grow mono clip" title={lnz?.name}>
          {lnz ? baseName(lnz.name) : 'none'}
        </span>
        {settings.chosen !== null && (
          <button
            className="button"
            title="Go back to the LNZ that Segue finds by itself"
            onClick={() => changeLook({ chosen: null })}
          >
            Reset
          </button>
        )}
        <Popover.Close className="button" onClick={() => runCommand('look.choose')}>
          Choose LNZ…
        </Popover.Close>
      </Field>
      {look && (
        <Field label="Draw">
          <Segmented
            label="Draw"
            value={settings.isPlain ? 'plain' : 'real'}
            options={[
              { value: 'real', label: 'Real pet' },
              { value: 'plain', label: 'Plain balls' },
            ]}
            onChange={(value) => changeLook({ isPlain: value === 'plain' })}
          />
        </Field>
      )}
      {files.young.length > 0 && (
        <Field label="Age">
          <Segmented
            label="Age"
            value={settings.isYoung ? 'young' : 'adult'}
            options={[
              { value: 'adult', label: 'Adult' },
              { value: 'young', label: 'Young' },
            ]}
            onChange={(value) => changeLook({ isYoung: value === 'young', isPlain: false })}
          />
        </Field>
      )}
      {look && variations > 1 && (
        <Field label="Variation">
          <Select
            label="Variation"
            value={Math.min(settings.variation, variations)}
            options={numbersBetween(1, variations)}
            textOf={(variation) => `#${variation}`}
            onChange={(variation) => changeLook({ variation, isPlain: false })}
          />
        </Field>
      )}
      {look && (
        <Field label="Palette">
          <span className="muted clip" title={files.palette?.name}>
            {files.palette ? `from ${baseName(files.palette.name)}` : 'Segue’s own'}
          </span>
        </Field>
      )}
      {faults.length > 0 && <Faults faults={faults} />}
    </div>
  );
}

/** The stage's buttons for a Petz creature: its look, and saving pictures of it. */
export function LookMenu(): ReactElement {
  const faults = useLookState((state) => state.faults.length);
  return (
    <div className="stage-tools look-tools">
      <Popover.Root>
        <Popover.Trigger className="row look-trigger" aria-label="Look" title="The pet’s look">
          {faults > 0 && <span className="badge warning">{count(faults, 'LNZ fault')}</span>}
          <span className="icon-button">
            <PawPrint />
          </span>
        </Popover.Trigger>
        {/* Below the stage, so that each choice can be seen as it is made. */}
        <PopoverCard label="Look" align="end">
          <Choices />
        </PopoverCard>
        <Popover.Anchor className="look-anchor" />
      </Popover.Root>
      <CommandButton id="look.png" icon={Image} />
      <CommandButton id="look.gif" icon={Film} />
    </div>
  );
}
