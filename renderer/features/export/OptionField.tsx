import type { ReactElement } from 'react';
import { capitalised } from '../../../runtime/common/prose.ts';
import type { ExportOption, OptionValues } from '../../../targets/exporter.ts';
import { Check, Field, TextInput } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';

interface Props {
  option: ExportOption;
  value: OptionValues[string];
  onChange: (value: string | boolean) => void;
}

export function OptionField({ option, value, onChange }: Props): ReactElement | null {
  const { label, help, type } = option;
  if (label === undefined) return null;
  if (type === 'switch')
    return (
      <Field label="">
        <Check label={label} hint={help} checked={value === true} onChange={onChange} />
      </Field>
    );
  const shared = { className: 'grow', label, onChange };
  return (
    <Field label={label}>
      {type === 'text' ? (
        <TextInput {...shared} placeholder={capitalised(help)} value={String(value ?? '')} />
      ) : (
        <Select
          {...shared}
          value={String(value ?? Object.keys(type)[0])}
          options={Object.keys(type)}
          textOf={(choice) => `${type[choice]} (${choice})`}
        />
      )}
    </Field>
  );
}
