import { Command } from 'cmdk';
import { ChevronDown } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { PopoverCard } from './PopoverCard.tsx';

export interface Option<Value> {
  value: Value;
  /** What typing is matched against. It starts with the option's number, if it has one. */
  text: string;
  content: ReactNode;
}

interface Props<Value> {
  label: string;
  children: ReactNode;
  /** Called only once the list is open. */
  options: () => Option<Value>[];
  onPick: (value: Value) => void;
}

/** Enough for all of a species' states, which have no names to type and are told apart by their poses. */
const MOST_SHOWN = 300;

function matching<Value>(options: Option<Value>[], query: string): Option<Value>[] {
  const wanted = query.trim().toLowerCase();
  const rank = ({ text }: Option<Value>): number => {
    const lower = text.toLowerCase();
    if (lower.split(' ')[0] === wanted || lower.replace(/^\d+ /, '') === wanted) return 0;
    return lower.startsWith(wanted) ? 1 : lower.includes(wanted) ? 2 : 3;
  };
  return options.filter((option) => rank(option) < 3).sort((one, other) => rank(one) - rank(other));
}

function Choices<Value>({ label, options, onPick }: Omit<Props<Value>, 'children'>): ReactElement {
  const [query, setQuery] = useState('');
  const [all] = useState(options);
  const found = matching(all, query);
  return (
    <Command shouldFilter={false} label={`Search: ${label}`}>
      <Command.Input
        value={query}
        onValueChange={setQuery}
        placeholder={/^\d/.test(all.at(-1)?.text ?? '') ? 'Number or name' : 'Name'}
      />
      <Command.List>
        {found.slice(0, MOST_SHOWN).map((option) => (
          <Command.Item
            key={all.indexOf(option)}
            value={`${all.indexOf(option)}`}
            className="list-row"
            onSelect={() => onPick(option.value)}
          >
            {option.content}
          </Command.Item>
        ))}
      </Command.List>
      {found.length === 0 && <p className="empty">Nothing matches.</p>}
      {found.length > MOST_SHOWN && (
        <p className="list-row muted">Type to find the other {found.length - MOST_SHOWN}.</p>
      )}
    </Command>
  );
}

/** A drop-down that can be searched, for lists too long to scroll. */
export function Picker<Value>({ label, children, options, onPick }: Props<Value>): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen} modal>
      <Popover.Trigger className="picker" role="combobox" aria-label={label}>
        <span className="grow row">{children}</span>
        <ChevronDown className="muted" />
      </Popover.Trigger>
      <PopoverCard label={`Choices: ${label}`}>
        <Choices
          label={label}
          options={options}
          onPick={(value) => {
            setOpen(false);
            onPick(value);
          }}
        />
      </PopoverCard>
    </Popover.Root>
  );
}
