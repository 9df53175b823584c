import { RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SettingValue } from '../../../targets/fmm/simulation/settings.ts';
import type { SpeciesKey } from '../../../targets/fmm/species/keys.ts';
import { REFUSED_EDIT, notify } from '../../scope/notices.ts';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { Checkbox } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Select } from '../../ui/Select.tsx';

interface Props extends Pick<SpeciesKey, 'label' | 'type' | 'options' | 'min' | 'max'> {
  help?: string;
  /** As the file has it; undefined if it has none. */
  value: unknown;
  fallback: unknown;
  /** Undefined takes the key out of the file. */
  onChange: (value: SettingValue | undefined) => void;
  /** Names to suggest for text. */
  suggestions?: readonly string[] | undefined;
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.join(', ');
  if (typeof value === 'number') return String(Number(value.toPrecision(6)));
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
}

function numberFault(
  number: number,
  { type, min = -Infinity, max = Infinity }: Props,
): string | null {
  if (!Number.isFinite(number)) return 'a number';
  if (type === 'integer' && !Number.isInteger(number)) return 'a whole number';
  return number < min ? `at least ${min}` : number > max ? `at most ${max}` : null;
}

function Control(props: Props): ReactElement {
  const { label, type, options = [], value, fallback, onChange, suggestions } = props;
  const shown = value ?? fallback;
  if (type === 'boolean')
    return <Checkbox label={label} checked={shown === true} onChange={onChange} />;
  if (type === 'choice') {
    const chosen = asText(shown).toUpperCase();
    return (
      <Select
        className="grow"
        label={label}
        value={chosen}
        options={[...options, chosen]}
        onChange={onChange}
      />
    );
  }
  function commit(text: string): void {
    if (text === '') return onChange(undefined);
    if (type === 'text') return onChange(text);
    if (type === 'list') return onChange(text.split(',').flatMap((item) => item.trim() || []));
    const fault = numberFault(Number(text), props);
    if (fault) notify(`${label} has to be ${fault}.`, 'error', REFUSED_EDIT);
    else onChange(Number(text));
  }
  const listId = suggestions && `suggestions-${label}`;
  return (
    <>
      <CommitInput
        className="grow"
        aria-label={label}
        placeholder={asText(fallback)}
        list={listId}
        value={asText(value)}
        onCommit={commit}
      />
      {listId && (
        <datalist id={listId}>
          {suggestions.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** A key of a species file. While the file lacks it, its default shows faintly. */
export function ValueField(props: Props): ReactElement {
  const { label, help, value, onChange } = props;
  return (
    <div className="field value-field">
      <span title={help ?? label}>{label}</span>
      <div className="row">
        <Control {...props} />
        <IconButton
          icon={RotateCcw}
          label={`Reset ${label}`}
          disabled={value === undefined}
          onClick={() => onChange(undefined)}
        />
      </div>
    </div>
  );
}
