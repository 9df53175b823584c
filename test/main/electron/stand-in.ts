import { EventEmitter } from 'node:events';

// This is not Electron. It has only what the shell uses, and throws wherever Electron's documentation says that Electron would.

const ROLES = ['appMenu', 'windowMenu', 'help', 'quit', 'cut', 'copy', 'paste'];
const ACCELERATOR =
  /^((CmdOrCtrl|Alt|Shift)\+)*([!-~]|F\d\d?|Space|Delete|Enter|Escape|Home|End|Left|Right|Up|Down)$/;

function strict(name, object) {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (typeof key === 'string' && !(key in target) && !/^(then|domain|_)/.test(key))
        throw new Error(`The stand-in has no ${name}.${key}.`);
      return Reflect.get(target, key, receiver);
    },
  });
}

function checkMenu(items) {
  for (const { role, accelerator, submenu, label, type } of items) {
    if (!role && !label && type !== 'separator')
      throw new Error('A menu item needs a label, a role or a type.');
    if (role && !ROLES.includes(role)) throw new Error(`There is no role ${role}.`);
    if (accelerator && !ACCELERATOR.test(accelerator))
      throw new Error(`${accelerator} is no accelerator.`);
    checkMenu(submenu ?? []);
  }
  return items;
}

/** `seen` has what the shell has done, and the answers that its dialogs are to get. */
export function standIn({ hasLock = true } = {}) {
  const seen = {
    windows: [],
    handlers: new Map(),
    privileged: [],
    menu: [],
    errors: [],
    quits: 0,
    handedOver: null,
    asked: [],
    answer: null,
    focused: null,
  };
  let [isReady, makeReady] = [false, null];
  const ready = new Promise((resolve) => (makeReady = resolve));
  const when =
    (wanted, name, act) =>
    (...values) => {
      if (isReady !== wanted)
        throw new Error(
          `${name} may only be used ${wanted ? 'after' : 'before'} the app is ready.`,
        );
      return act(...values);
    };
  const display = { workArea: { x: 0, y: 0, width: 1920, height: 1040 } };
  const ask = (window, options) => {
    if (!seen.windows.includes(window)) throw new Error('A dialog needs its window.');
    seen.asked.push(options);
    return seen.answer;
  };

  class BrowserWindow extends EventEmitter {
    isLoaded = false;
    focused = 0;
    webContents = strict(
      'webContents',
      Object.assign(new EventEmitter(), {
        isLoading: () => !this.isLoaded,
        setWindowOpenHandler: (handler) => (this.askToOpen = handler),
      }),
    );

    constructor(options) {
      super();
      if (!isReady) throw new Error('Cannot create BrowserWindow before app is ready');
      this.options = options;
      this.self = strict('window', this);
      seen.windows.push(this.self);
      return this.self;
    }

    async loadURL(url) {
      this.page = await seen.handlers.get(new URL(url).protocol.slice(0, -1))(new Request(url));
      this.isLoaded = true;
    }

    isMinimized = () => false;
    isFocused = () => (seen.focused ?? seen.windows[0]) === this.self;
    focus = () => void (this.focused++, (seen.focused = this.self));
    close = () => void this.emit('closed');
  }

  const electron = {
    BrowserWindow,
    app: strict(
      'app',
      Object.assign(new EventEmitter(), {
        isPackaged: true,
        setPath: when(false, 'setPath', () => {}),
        getPath: () => '/documents',
        requestSingleInstanceLock: (data) => ((seen.handedOver = data), hasLock),
        whenReady: () => ready,
        quit: () => void seen.quits++,
        exit: () => void seen.quits++,
        addRecentDocument() {},
        setAppUserModelId() {},
      }),
    ),
    protocol: strict('protocol', {
      registerSchemesAsPrivileged: when(false, 'registerSchemesAsPrivileged', (schemes) =>
        seen.privileged.push(...schemes),
      ),
      handle: when(true, 'protocol.handle', (scheme, handler) =>
        seen.handlers.set(scheme, handler),
      ),
    }),
    session: strict('session', {
      get defaultSession() {
        return when(true, 'session', () =>
          strict('session', {
            setPermissionCheckHandler() {},
            setPermissionRequestHandler() {},
            setSpellCheckerEnabled() {},
          }),
        )();
      },
    }),
    screen: strict('screen', {
      getPrimaryDisplay: when(true, 'screen', () => display),
      getAllDisplays: when(true, 'screen', () => [display]),
    }),
    Menu: strict('Menu', {
      buildFromTemplate: checkMenu,
      setApplicationMenu: (menu) => (seen.menu = menu),
    }),
    dialog: strict('dialog', {
      showErrorBox: (_title, message) => seen.errors.push(message),
      showMessageBoxSync: (window, options) => options.buttons.indexOf(ask(window, options)),
      showOpenDialog: async (window, options) => ({
        filePaths: [ask(window, options) ?? []].flat(),
      }),
      showSaveDialog: async (window, options) => ({
        canceled: ask(window, options) === null,
        filePath: seen.answer ?? '',
      }),
    }),
  };
  return { electron, seen, becomeReady: () => ((isReady = true), makeReady()) };
}
