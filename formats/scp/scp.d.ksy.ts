import type KaitaiStream from 'kaitai-struct/KaitaiStream.js';

export interface ActionRecord {
  id: number;
  numScripts: number;
  fromState: number;
  toState: number;
  unknown16: number;
  unknown18: number;
  transitionFlag: number;
  dialogRole: number;
  dialogTurns: number;
  unknown26: number;
  firstScript: number;
}

export class Scp {
  constructor(stream: KaitaiStream);
  banner: Uint8Array;
  numStates: number;
  neutralState: number;
  wildcardState: number;
  unknown: number;
  numActions: number;
  ofsActions: number;
  actions: ActionRecord[];
  ofsPool: number;
  numPool: number;
  pool: Uint8Array;
  trailer: Uint8Array;
}
