import type { DesktopBridge } from '../../main/electron/preload.ts';
import { request } from '../scope/api.ts';
import { attempt } from '../scope/notices.ts';
import { whileBusy } from '../scope/view.ts';
import { openPaths } from './open.ts';

async function pathsOf(files: File[]): Promise<string[]> {
  const desktop = (window as { segueDesktop?: DesktopBridge }).segueDesktop;
  if (desktop) return files.map((file) => desktop.pathOf(file));
  const body = new FormData();
  for (const file of files) body.append('file', file);
  const response = await whileBusy('Copying…', () =>
    request('/api/files/drop', { method: 'POST', body }),
  );
  return (await response.json()) as string[];
}

export function runDropTarget(): void {
  const showTarget = (isOver: boolean): boolean =>
    document.body.classList.toggle('is-drop-target', isOver);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener('dragleave', (event) => event.relatedTarget ?? showTarget(false));
  // In the capture phase, or the script editor would paste a dropped file as text.
  addEventListener(
    'drop',
    (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      showTarget(false);
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      void attempt(async () => openPaths(await pathsOf(files)), 'file.open');
    },
    true,
  );
}
