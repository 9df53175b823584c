import { create } from 'zustand';
import type { Menus } from '../../../main/api/host.ts';
import { api } from '../../scope/api.ts';
import { useBench } from '../../scope/bench.ts';
import { can, useDocumentStore } from '../../scope/document.ts';
import { useFile } from '../../scope/file.ts';
import { useLookState } from '../../scope/look.ts';
import { useMode } from '../../scope/mode.ts';
import { useModel } from '../../scope/model.ts';
import { attempt } from '../../scope/notices.ts';
import { usePlayback } from '../../scope/playback.ts';
import { usePreview } from '../../scope/preview.ts';
import { useRun } from '../../scope/run.ts';
import { currentScope } from '../../scope/scope.ts';
import { useSelection } from '../../scope/selection.ts';
import { useSession } from '../../scope/session.ts';
import { useTabs } from '../../scope/tabs.ts';
import { useView } from '../../scope/view.ts';
import { MENUS, type Command } from './command.ts';
import { allCommands, isAvailable } from './registry.ts';

export const useMenus = create<Menus>(() => []);

/** What this kind of document can never do is left out. What it cannot do just now is disabled. */
function itemsOf(commands: readonly Command[]): Menus[number]['items'] {
  const items: Menus[number]['items'] = [];
  let startsGroup = false;
  for (const command of commands) {
    const { id, label, shortcut, needs } = command;
    startsGroup ||= command.startsGroup === true;
    if (needs && !can(needs)) continue;
    const enabled = isAvailable(command);
    items.push({ id, label, shortcut, enabled, startsGroup: startsGroup && items.length > 0 });
    startsGroup = false;
  }
  return items;
}

function refresh(): void {
  const commands = allCommands();
  const next = MENUS.map((menu) => ({
    label: menu,
    items: itemsOf(commands.filter((command) => command.menu === menu)),
  })).filter(({ items }) => items.length > 0);
  if (JSON.stringify(next) === JSON.stringify(useMenus.getState())) return;
  useMenus.setState(next, true);
  if (useSession.getState().isNative)
    void attempt(() => api.host.menus.$post({ json: next }), refresh);
}

/** Keeps the menus, ours or the system's, in step with what the commands depend on. */
export function runMenus(): void {
  for (const store of [
    useFile,
    useDocumentStore,
    useSelection,
    usePreview,
    useMode,
    useModel,
    useLookState,
    useView,
  ])
    store.subscribe(refresh);
  useBench.subscribe(({ event }, before) => event !== before.event && refresh());
  useRun.subscribe(({ breakpoints }, before) => breakpoints !== before.breakpoints && refresh());
  usePlayback.subscribe(({ isPlaying, loops }, before) => {
    if (isPlaying !== before.isPlaying || loops !== before.loops) refresh();
  });
  currentScope().whileShown(() => {
    refresh();
    const stops = [useSession.subscribe(refresh), useTabs.subscribe(refresh)];
    return () => stops.forEach((stop) => stop());
  });
}
