export const EXIT = { fine: 0, finding: 1, badInput: 2 };

/** Where a command's output goes. */
export interface Terminal {
  /** Settles once the reader can take more. */
  print: (text: string) => Promise<void>;
  printError: (text: string) => void;
}

/** A JSON array that is printed item by item, so that it is never in memory whole. */
export class JsonList {
  constructor(readonly items: Iterable<unknown>) {}
}

/** What a command found, in both of its forms. */
export interface Report {
  json: unknown;
  lines(): Iterable<string>;
  /** No route, an error-level problem or a difference. */
  isFinding?: boolean;
}

const CHARACTERS_AT_A_TIME = 64 * 1024;

function* piecesOf(report: Report, asJson: boolean): Generator<string> {
  if (!asJson) {
    for (const line of report.lines()) yield `${line}\n`;
  } else if (report.json instanceof JsonList) {
    let separator = '';
    yield '[';
    for (const item of report.json.items) {
      yield separator + JSON.stringify(item);
      separator = ',';
    }
    yield ']\n';
  } else {
    yield `${JSON.stringify(report.json)}\n`;
  }
}

export async function printReport(
  report: Report,
  asJson: boolean,
  terminal: Terminal,
): Promise<void> {
  let text = '';
  for (const piece of piecesOf(report, asJson)) {
    text += piece;
    if (text.length < CHARACTERS_AT_A_TIME) continue;
    await terminal.print(text);
    text = '';
  }
  if (text) await terminal.print(text);
}
