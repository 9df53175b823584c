import { Volume2, VolumeX } from 'lucide-react';
import type { ReactElement } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useSession } from '../state/session.ts';
import { useSoundList } from './sound-list.ts';
import { isMuted } from './speaker.ts';

/** Shown only for a pet that has sounds. */
export function MuteButton(): ReactElement | null {
  const hasList = useSoundList(({ listPath }) => listPath !== null);
  const muted = useSession(isMuted);
  return hasList ? <CommandButton id="sound.mute" icon={muted ? VolumeX : Volume2} /> : null;
}
