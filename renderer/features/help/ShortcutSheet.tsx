import { useState, type ReactElement } from 'react';
import { Modal } from '../../ui/Modal.tsx';
import { useMenus } from '../../views/commands/menus.ts';
import { describeShortcut } from '../../views/commands/shortcuts.ts';
import { CONTROL_KEYS } from './control-keys.ts';
import './help.css';

export function ShortcutSheet({ close }: { close: () => void }): ReactElement {
  const [query, setQuery] = useState('');
  const wanted = query.trim().toLowerCase();
  const ofCommands = useMenus().map(({ label, items }) => ({
    title: label,
    rows: items.flatMap(({ label: does, shortcut }) =>
      shortcut ? [[does, describeShortcut(shortcut)]] : [],
    ),
  }));
  const groups = [
    ...ofCommands,
    ...Object.entries(CONTROL_KEYS).map(([title, rows]) => ({ title, rows })),
  ]
    .map(({ title, rows }) => ({
      title,
      rows: rows.filter((row) => [title, ...row].join(' ').toLowerCase().includes(wanted)),
    }))
    .filter(({ rows }) => rows.length > 0);
  return (
    <Modal title="Keyboard shortcuts" width={1120} onCancel={close}>
      <div className="row">
        <input
          type="search"
          className="grow"
          aria-label="Search the shortcuts"
          placeholder="Search by name or key"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <button type="button" className="button" onClick={close}>
          Close
        </button>
      </div>
      {groups.length === 0 && <p className="empty">No shortcut matches.</p>}
      <div className="shortcut-sheet">
        {groups.map(({ title, rows }) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {rows.map(([does, keys]) => (
                <div className="row" key={does}>
                  <dt className="grow">{does}</dt>
                  <dd>
                    <kbd>{keys}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  );
}
