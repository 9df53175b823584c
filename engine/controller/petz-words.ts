import { NameTable } from '../../runtime/controller/names.ts';
import { wordsIn } from '../../runtime/controller/vocabulary.ts';

// The community's names for the game's verbs and fudgers, each list in order from 0. No game needs them.

export const VERBS = wordsIn(`
  startPos actionDone0 actionStart1 alignScripts0 alignBallToPtSetup3 alignBallToPtGo0
  alignBallToPtStop0 alignFudgeBallToPtSetup2 blendToFrame3 cueCode1 debugCode1 disableFudgeAim1
  disableSwing0 doneTalking0 doneTalking1 enableFudgeAim1 enableSwing1 endBlock0 endBlockAlign0
  glueScripts0 glueScriptsBall1 interruptionsDisable0 interruptionsEnable0 lookAtLocation2
  lookAtLocationEyes2 lookAtRandomPt0 lookAtRandomPtEyes0 lookAtSprite1 lookAtSpriteEyes1
  lookAtUser0 lookForward0 lookForwardEyes0 null0 null1 null2 null3 null4 null5 null6
  playAction2 playActionRecall2 playActionStore2 playLayeredAction3 playLayeredAction4
  playLayeredActionCallback5 playLayeredActionCallback6 playTransitionToAction1 rand2
  resetFudger1 resumeFudging1 resumeLayerRotation1 sequence2 sequenceToEnd1 sequenceToStart1
  setBlendOffset3 setFudgeAimDefaults5 setFudgerDrift2 setFudgerRate2 setFudgerTarget2
  setFudgerNow2 setHeadTrackAcuteness setHeadTrackMode1 setLayeredBaseFrame2 setMotionScale1
  setMotionScale2 setReverseHeadTrack1 setRotationPivotBall1 soundEmptyQueue0 soundLoop1
  soundSetPan1 soundPlay1 soundPlay2 soundPlay3 soundPlay4 soundPlay5 soundQueue1 soundQueue2
  soundQueue3 soundQueue4 soundQueue5 soundSetDefltVocPitch1 soundSetPitch1 soundSetVolume1
  soundStop0 startListening0 startBlockLoop1 startBlockCallback2 startBlockChance1
  startBlockDialogSynch0 startBlockElse0 startBlockListen0 stopFudging1 suspendFudging1
  suspendLayerRotation1 tailSetNeutral1 tailSetRestoreNeutral1 tailSetWag1 targetSprite4
  throwMe0 endPos
`);

export const FUDGERS = wordsIn(`
  rotation roll tilt headRotation headTilt headCock rEyelidHeight lEyelidHeight rEyelidTilt
  lEyelidTilt eyeTargetX eyeTargetY XTrans YTrans scaleX scaleY scaleZ ballScale masterScale
  rEyeSizeXXX lEyeSizeXXX rArmSizeXXX lArmSizeXXX rLegSizeXXX lLegSizeXXX rHandSizeXXX
  lHandSizeXXX rFootSizeXXX lFootSizeXXX headSizeXXX bodyExtend frontLegExtend hindLegExtend
  faceExtend headEnlarge headEnlargeBalance earExtend footEnlarge footEnlargeBalance preRotation
  preRoll addBallz0 addBallzFlower1 addBallzHeart2 addBallzQuestion3 addBallzExclamation4
  addBallzLightBulbOff5 addBallzStickMan6 addBallzCrossbones7 addBallzLightning8
  addBallzBrokenHeart9 addBallzSnowOne10 addBallzSnowTwo11 addBallzSnowThree12
  addBallzLightBulbOn13 addBallzTears14 addBallzOddLove15 morph bothEyelidHeights
  bothEyelidTilts bothEyeSizes bothArmSizes bothLegSizes rightLimbSizes leftLimbSizes
  allLimbSizes bothHandSizes bothFeetSizes rightDigitSizes leftDigitSizes allDigitSizes
  allFudgers
`);

export const FUDGER_NAMES = new NameTable(new Map(FUDGERS.entries()));

export const HEADING_FUDGER = 0;

/** The digit that ends a verb's name, with the three exceptions that have none. */
export function operandCount(verb: string): number {
  return verb === 'setHeadTrackAcuteness' ? 1 : Number(verb.at(-1)) || 0;
}
