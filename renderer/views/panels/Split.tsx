import { Children, Fragment, type ReactElement, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { saveSetting, useSession } from '../../scope/session.ts';
import { PanelBoundary } from './PanelBoundary.tsx';

/** A panel can be dragged shut, down to its title bar. */
const BAR_HEIGHT = 30;

const storage = {
  getItem: (key: string): string | null => useSession.getState().settings[key] ?? null,
  setItem: saveSetting,
};

interface SplitProps {
  id: string;
  orientation: 'horizontal' | 'vertical';
  /** For each child: what to call it, and its share of the space in percent. */
  parts: [name: string, share: number][];
  /** Hides the other parts for now, and keeps their sizes. */
  only?: 'first' | 'last' | undefined;
  children: ReactNode;
}

export function Split({ id, orientation, parts, only, children }: SplitProps): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    storage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group
      className={only && `shows-${only}`}
      disabled={only !== undefined}
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
    >
      {Children.toArray(children).map((child, index) => {
        const [name = '', share = 0] = parts[index] ?? [];
        return (
          <Fragment key={name}>
            {index > 0 && <Separator className="separator" aria-label={`Resize the ${name}`} />}
            <Panel
              id={name.replaceAll(' ', '-')}
              defaultSize={`${share}%`}
              minSize={orientation === 'horizontal' ? 170 : BAR_HEIGHT}
            >
              <PanelBoundary name={name}>{child}</PanelBoundary>
            </Panel>
          </Fragment>
        );
      })}
    </Group>
  );
}
