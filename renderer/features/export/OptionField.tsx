import type { ReactElement } from 'react';
import { capitalised } from '../../../runtime/common/prose.ts';
import type { ExportOption } from '../../../targets/exporter.ts';
import { Check, Field } from '../../ui/Field.tsx';

interface Props {
  option: ExportOption;
  value: string | boolean | undefined;
  onChange: (value: string | boolean) => void;
}

export function OptionField({ option, value, onChange }: Props): ReactElement {
  const { label, help, type } = option;
  if (type === 'switch')
    return (
      <Field label="">
        <Check label={label} hint={help} checked={value === true} onChange={onChange} />
      </Field>
    );
  const shared = {
    className: 'grow',
    'aria-label': label,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <Field label={label}>
      {type === 'text' ? (
        <input
          {...shared}
          spellCheck={false}
          placeholder={capitalised(help)}
          value={String(value ?? '')}
        />
      ) : (
        <select {...shared} value={String(value ?? Object.keys(type)[0])}>
          {Object.entries(type).map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text} ({choice})
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
