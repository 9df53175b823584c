import { createScanner, parseTree, type Node } from 'jsonc-parser';
import { propertiesOf } from './json.ts';

type Path = readonly string[];

/** Where the next comma is, if only space and comments come before it. */
function commaAfter(text: string, offset: number): number | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : null;
}

/** Without comments and trailing commas, and otherwise as it was. */
export function asPlainJson(text: string): string {
  const scanner = createScanner(text, false);
  const parts: string[] = [];
  let comma = -1;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const part = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (/^\/[/*]/.test(part)) {
      if (/^[ \t]+$/.test(parts.at(-1) ?? '')) parts.pop();
      if (parts.at(-1) === '\n') parts.pop();
      continue;
    }
    if (comma >= 0 && (part === '}' || part === ']')) parts[comma] = '';
    if (part.trim() !== '') comma = part === ',' ? parts.length : -1;
    parts.push(part);
  }
  return parts.join('').trimStart();
}

/**
 * Edits JSON text in place. jsonc-parser's own `modify` lays out again every line that it touches,
 * which would unfold a clip that its author keeps on one line.
 */
export class JsonEditor {
  private tree: Node | undefined;
  private readonly unit: string;

  constructor(public text: string) {
    this.unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  }

  /** Where a key is repeated, the last, as `JSON.parse` has it. */
  find(path: Path): Node | undefined {
    this.tree ??= parseTree(this.text, [], { allowTrailingComma: true });
    return path.reduce<Node | undefined>(
      (node, step) => node && propertiesOf(node).findLast(({ key }) => key === step)?.value,
      this.tree,
    );
  }

  replace(node: Node, text: string): void {
    this.splice(node.offset, node.offset + node.length, text);
  }

  set(path: Path, value: string): void {
    const node = this.find(path);
    if (node) this.replace(node, value);
    else this.append(path.slice(0, -1), [`${JSON.stringify(path.at(-1))}: ${value}`]);
  }

  /** An item to a line if the container, or the object that it is new in, has lines. */
  setContainer(path: Path, [open, close]: '[]' | '{}', items: readonly string[]): void {
    const model = this.find(path) ?? this.find(path.slice(0, -1));
    const space = open === '{' ? ' ' : '';
    if (!model || !this.hasLines(model))
      return this.set(path, `${open}${space}${items.join(', ')}${space}${close}`);
    this.set(path, `${open}${close}`);
    this.append(path, items, true);
  }

  rename(path: Path, key: string): void {
    const name = this.find(path)?.parent?.children?.[0];
    if (name) this.replace(name, JSON.stringify(key));
    // An earlier member of the old name would count again.
    this.remove(path);
  }

  remove(path: Path): void {
    for (let member = this.find(path)?.parent; member; member = this.find(path)?.parent)
      this.removeItem(member);
  }

  /** A member of an object or an item of a list, with the comment that ends a line of its own. */
  private removeItem(item: Node): void {
    const siblings = item.parent?.children ?? [];
    const before = siblings[siblings.indexOf(item) - 1];
    const comma = commaAfter(this.text, item.offset + item.length);
    const start = this.text.slice(0, item.offset).trimEnd().length;
    const end = comma === null ? item.offset + item.length : comma + 1;
    const commaBefore = before && commaAfter(this.text, before.offset + before.length);
    const startsLine = this.text.slice(start, item.offset).includes('\n');
    const rest = /^[ \t]*(\/\/.*)?(?=\n)/.exec(this.text.slice(end))?.[0];
    // The line break after a comment has to stay, or what follows would join the comment.
    const followsComment = /\/\/[^\n]*$/.test(
      this.text.slice(before ? before.offset + before.length : item.parent?.offset, start),
    );
    this.splice(
      followsComment && rest === undefined ? item.offset : start,
      end + (startsLine ? (rest?.length ?? 0) : 0),
      '',
    );
    if (comma === null && commaBefore) this.splice(commaBefore, commaBefore + 1, '');
  }

  append(path: Path, items: readonly string[], onLines = path.length < 2): void {
    const container = this.find(path);
    if (!container || items.length === 0) return;
    const last = container.children?.at(-1);
    const close = container.offset + container.length - 1;
    if (!last) {
      const margin = this.marginOf(container);
      const lines = items.map((item) => `\n${margin}${this.unit}${item}`).join(',');
      const end = this.text.slice(0, close).trimEnd().length;
      const hasComment = end > container.offset + 1;
      return this.splice(
        end,
        close,
        onLines || hasComment ? `${lines}\n${margin}` : ` ${items.join(', ')} `,
      );
    }
    const gap = this.hasLines(container) ? `\n${this.marginOf(last)}` : ' ';
    const lastEnd = last.offset + last.length;
    const hasComma = commaAfter(this.text, lastEnd) !== null;
    // After any comment at the end of the last item's line, which belongs to that item.
    const end = this.text.slice(0, close).trimEnd().length;
    this.splice(end, end, items.map((item) => gap + item).join(','));
    if (!hasComma) this.splice(lastEnd, lastEnd, ',');
  }

  private hasLines({ offset, length }: Node): boolean {
    return this.text.slice(offset, offset + length).includes('\n');
  }

  private marginOf({ offset }: Node): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  }

  private splice(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
    this.tree = undefined;
  }
}
