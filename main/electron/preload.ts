import { contextBridge, webUtils } from 'electron';

const bridge = { pathOf: (file: File): string => webUtils.getPathForFile(file) };

export type DesktopBridge = typeof bridge;

contextBridge.exposeInMainWorld('segueDesktop', bridge);
