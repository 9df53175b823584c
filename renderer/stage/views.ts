export { viewOfFrame, viewOfPerformance, type View } from '../../engine/ballz/view.ts';
