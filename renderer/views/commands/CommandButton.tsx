import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../../ui/IconButton.tsx';
import { useMenus } from './menus.ts';
import { runCommand } from './registry.ts';
import { describeShortcut } from './shortcuts.ts';

interface Props {
  id: string;
  icon: LucideIcon;
  /** Shown beside the icon. Without it, the command's label is only a tooltip. */
  text?: string;
  pressed?: boolean;
}

export function CommandButton({ id, icon: Icon, text, pressed }: Props): ReactElement | null {
  const item = useMenus()
    .flatMap((menu) => menu.items)
    .find((candidate) => candidate.id === id);
  if (!item) return null;
  const shared = {
    title: item.shortcut ? `${item.label} (${describeShortcut(item.shortcut)})` : item.label,
    disabled: !item.enabled,
    onClick: () => runCommand(id),
  };
  if (!text)
    return <IconButton icon={Icon} label={item.label} aria-pressed={pressed} {...shared} />;
  return (
    <button type="button" className="button" {...shared}>
      <Icon />
      {text}
    </button>
  );
}
