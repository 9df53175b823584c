export const PROJECT_EXTENSION = '.segue.json';

export type ControllerFormat = 'binary' | 'text';

export const MODEL_EXTENSIONS = ['glb', 'gltf', 'vrm', 'bbmodel', 'fmmodel'];

export const SPECIES_SUFFIX = '.pet.yml';

/** The two folders of a FreeMinecraftModels plugin. */
export const MODELS_FOLDER = 'models';
export const MODULES_FOLDER = 'pet_behaviors';

export const SIDECAR_SUFFIX = '_clips.json';

export function isModelName(name: string): boolean {
  return MODEL_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
}

export function isBlockbenchName(name: string): boolean {
  return /\.(bb|fm)model$/i.test(name);
}

export function isSpeciesName(name: string): boolean {
  return name.toLowerCase().endsWith(SPECIES_SUFFIX);
}

export function isModuleName(name: string): boolean {
  return /\.lua$/i.test(name);
}

export function isPetName(name: string): boolean {
  return isSpeciesName(name) || isModuleName(name);
}

export function isSidecarName(name: string): boolean {
  return name.toLowerCase().endsWith(SIDECAR_SUFFIX);
}

/** `dir/fox.glb` gives `dir/fox_clips.json`. */
export function sidecarNameOf(modelPath: string): string {
  return stemOf(modelPath) + SIDECAR_SUFFIX;
}

export function modelStemOf(sidecarPath: string): string {
  return sidecarPath.slice(0, -SIDECAR_SUFFIX.length);
}

export function isProjectName(name: string): boolean {
  return /\.json$/i.test(name) && !isSidecarName(name);
}

export function isFramesName(name: string): boolean {
  return /\.bhd$/i.test(name);
}

/** The format that a name asks for, or null if it is not a controller's. */
export function formatOfName(name: string): ControllerFormat | null {
  if (/\.scp$/i.test(name)) return 'binary';
  return /\.txt$/i.test(name) ? 'text' : null;
}

/** `dir/x.scp`, `dir/x.scp.txt` and `dir/x.segue.json` all give `dir/x`. */
export function stemOf(path: string): string {
  return path.replace(/\.(scp\.txt|segue\.json|[^./\\]*)$/i, '');
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}
