import type { SourceFile } from '../binary.ts';
import { startOf } from './file-start.ts';

/** A kind of file that Segue does not open. Any one of its marks is enough. */
interface ForeignFormat {
  what: string;
  advice: string;
  signature?: RegExp;
  text?: RegExp;
  /** A key at the top level of a JSON object. */
  key?: RegExp;
  /** For a format with no sure mark in its content, or a file too damaged to show it. */
  name?: RegExp;
  /** It wraps other formats, as gzip wraps a Blender file, so a known name says more than its signature. */
  isWrapper?: boolean;
}

const EXPORT_AS_GLB = 'Import it into Blender, export it as glTF 2.0 (.glb), and open that';
const NEEDS_RIG = 'Animate it in Blender or Blockbench, and open a .glb or .bbmodel from there';
const SAVE_IN_BLOCKBENCH = 'Open it in Blockbench, save the project as a .bbmodel, and open that';
const OPEN_SCP = 'Open the SCP that plays them, and Segue finds the frames beside it';

const FOREIGN_FORMATS: readonly ForeignFormat[] = [
  {
    what: 'a Git LFS pointer, not the file that it stands for',
    advice: 'Run "git lfs pull", or download the file itself',
    text: /^version https:\/\/git-lfs/,
  },
  {
    what: 'a web page',
    advice: 'If it was meant to be a download, fetch the file itself again',
    text: /^\s*<(!doctype html|html)/i,
  },
  {
    what: 'an FBX model',
    advice: EXPORT_AS_GLB,
    signature: /^Kaydara FBX Binary/,
    text: /^; FBX \d|^FBXHeaderExtension:/m,
    name: /\.fbx$/i,
  },
  {
    what: 'a Blender file',
    advice: 'In Blender, export it as glTF 2.0 (.glb), and open that',
    signature: /^BLENDER/,
    name: /\.blend\d*$/i,
  },
  {
    what: 'a COLLADA model',
    advice: 'Convert it to glTF 2.0 (.glb), and open that',
    text: /^\s*<[^]{0,1000}COLLADA\s/,
    name: /\.dae$/i,
  },
  {
    what: 'a USD scene',
    advice: EXPORT_AS_GLB,
    signature: /^(PXR-USDC|#usda )/,
    name: /\.usd[acz]?$/i,
  },
  {
    what: 'a BVH motion capture',
    advice: EXPORT_AS_GLB,
    text: /^HIERARCHY\s+ROOT/,
    name: /\.bvh$/i,
  },
  {
    what: 'an OBJ model, which holds no animation',
    advice: NEEDS_RIG,
    text: /^v( +-?\d[\d.e+-]*){3}/m,
    name: /\.obj$/i,
  },
  { what: 'a mesh that holds no animation', advice: NEEDS_RIG, name: /\.(stl|ply)$/i },
  {
    what: 'a Minecraft Bedrock model',
    advice: SAVE_IN_BLOCKBENCH,
    key: /^(minecraft:geometry$|geometry\.)/,
    name: /\.geo\.json$/i,
  },
  {
    what: 'a Minecraft Java block or item model, which holds no animation',
    advice: NEEDS_RIG,
    key: /^credit$/,
  },
  {
    what: 'a Minecraft Bedrock animation controller',
    advice:
      'Segue cannot import its states. Open the .bbmodel of its model, and build a controller from the clips',
    key: /^animation_controllers$/,
  },
  {
    what: 'a set of Minecraft Bedrock animations, without their model',
    advice:
      'Open the model in Blockbench, import the animations, save the project as a .bbmodel, and open that',
    text: /^\s*\{\s*"format_version"\s*:\s*"[\d.]+"\s*,\s*"animations"\s*:\s*\{/,
    name: /\.animation\.json$/i,
  },
  {
    what: 'a saved Babyz baby, which holds no SCP',
    advice: 'Animation scripts are in the game’s own files, and Segue is made for those of Petz',
    name: /\.baby$/i,
  },
  {
    what: 'a saved Petz pet, which holds no SCP',
    advice: 'Open its breed’s .cat or .dog file, in the game’s Resource folder',
    signature: /p\.f\.magicpetz/,
    name: /\.pet$/i,
  },
  {
    what: 'named as a Petz playscene, but is no game file that could hold an SCP',
    advice: 'Open a breed (.cat or .dog) or a toy (.toy)',
    name: /[^/\\]\.env$/i,
  },
  {
    what: 'an LNZ, which holds only a pet’s look',
    advice:
      'Open an SCP, then give this with Choose LNZ… on the stage, or with "segue render --lnz"',
    text: /^\[(Ballz Info|Add Ball|Linez|Default Linez File)\]/m,
    name: /\.lnz$/i,
  },
  { what: 'a BHD, the index of a creature’s frames', advice: OPEN_SCP, name: /\.bhd$/i },
  { what: 'a BDT, which holds some of a creature’s frames', advice: OPEN_SCP, name: /\.bdt$/i },
  {
    what: 'a picture',
    advice: 'If it is a texture, open the model or the pet that uses it',
    signature: /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|BM[^]{4}\0{4}|RIFF[^]{4}WEBP|\xabKTX|DDS \|)/,
  },
  {
    what: 'a sound',
    advice: 'Open the SCP or the model that plays it',
    signature: /^(RIFF[^]{4}WAVE|OggS|ID3|fLaC)/,
  },
  {
    what: 'an archive',
    isWrapper: true,
    advice: 'Unpack it, and open the file inside',
    // eslint-disable-next-line no-control-regex -- these signatures hold control bytes
    signature: /^(PK\x03\x04|PK\x05\x06|Rar!\x1a|7z\xbc\xaf)/,
  },
  {
    what: 'compressed with gzip or Zstandard',
    isWrapper: true,
    advice:
      'If Blender saved it, export it from there as glTF 2.0 (.glb). Otherwise unpack it, and open the file inside',
    // eslint-disable-next-line no-control-regex -- gzip's signature starts with a control byte
    signature: /^(\x1f\x8b|\x28\xb5\x2f\xfd)/,
  },
];

/** What a file is and what to do with it, or null if it is none of the formats above. Ask `kindOf` first. */
export function describeForeign(file: SourceFile): string | null {
  const { signature, text, keys } = startOf(file);
  const byContent = FOREIGN_FORMATS.find(
    (format) =>
      format.signature?.test(signature) ||
      format.text?.test(text) ||
      keys.some((key) => format.key?.test(key)),
  );
  const byName = FOREIGN_FORMATS.find((format) => format.name?.test(file.name));
  const format = byContent?.isWrapper ? (byName ?? byContent) : (byContent ?? byName);
  return format ? `this is ${format.what}. ${format.advice}` : null;
}
