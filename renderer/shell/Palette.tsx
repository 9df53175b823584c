import { Command } from 'cmdk';
import type { ReactElement } from 'react';
import { afterRender } from '../ui/after-render.ts';
import { Modal } from '../ui/Modal.tsx';
import { useMenus } from '../views/commands/menus.ts';
import { runCommand } from '../views/commands/registry.ts';
import { describeShortcut } from '../views/commands/shortcuts.ts';

export function Palette({ close }: { close: () => void }): ReactElement {
  const items = useMenus().flatMap((menu) =>
    menu.items.map((item) => ({ ...item, menu: menu.label })),
  );
  function run(id: string): void {
    close();
    afterRender(() => runCommand(id));
  }
  return (
    <Modal title="Commands" onCancel={close} width={520}>
      <Command label="Search commands">
        <Command.Input placeholder="Type a command" />
        <Command.List>
          <Command.Empty className="empty">No command matches.</Command.Empty>
          {items.map(({ id, label, menu, shortcut, enabled }) => (
            <Command.Item
              key={id}
              value={`${label} ${id}`}
              className="list-row"
              disabled={!enabled}
              onSelect={() => run(id)}
            >
              <span className="muted palette-menu">{menu}</span>
              {label}
              {shortcut && <kbd>{describeShortcut(shortcut)}</kbd>}
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Modal>
  );
}
