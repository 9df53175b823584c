import { z } from 'zod';

export const pickSchema = z.object({
  mode: z.enum(['open', 'save', 'folder']),
  title: z.string(),
  /** Without the leading dot. With none, any file can be opened. */
  extensions: z.array(z.string()),
  folder: z.string().nullable(),
  suggestedName: z.string().optional(),
});

export type PickRequest = z.infer<typeof pickSchema>;

const menuItemSchema = z.object({
  id: z.string(),
  label: z.string(),
  /** As the command registry spells it: "Mod+Shift+S". */
  shortcut: z.string().optional(),
  enabled: z.boolean(),
  startsGroup: z.boolean(),
});

export const menusSchema = z.array(z.object({ label: z.string(), items: z.array(menuItemSchema) }));

export type Menus = z.infer<typeof menusSchema>;

/** What only the desktop can do. In a browser the editor draws its own picker and menu bar. */
export interface NativeHost {
  pick(request: PickRequest): Promise<string | null>;
  setMenus(menus: Menus): void;
  addRecentFile(path: string): void;
}

export type HostEvent =
  | { type: 'ready' }
  | { type: 'command'; id: string }
  | { type: 'open'; paths: string[] }
  | { type: 'changed'; path: string; hash: string | null };
