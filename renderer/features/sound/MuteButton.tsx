import { Volume2, VolumeX } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSession } from '../../scope/session.ts';
import { useSoundList } from '../../scope/sound-list.ts';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { isMuted } from './speaker.ts';

/** Shown only for a pet that has sounds. */
export function MuteButton(): ReactElement | null {
  const hasList = useSoundList(({ listPath }) => listPath !== null);
  const muted = useSession(isMuted);
  return hasList ? <CommandButton id="sound.mute" icon={muted ? VolumeX : Volume2} /> : null;
}
