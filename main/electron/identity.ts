/** The `appId` of electron-builder.yml, by which Windows ties the window to its shortcut. */
export const APP_ID = 'app.segue.editor';

export const SCHEME = 'segue';
export const EDITOR_ORIGIN = `${SCHEME}://editor`;
export const EDITOR_URL = `${EDITOR_ORIGIN}/`;
export const MANUAL_URL = `${EDITOR_URL}manual/`;
