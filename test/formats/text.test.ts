import { describe, expect, it } from 'vitest';
import { decodeGameText, decodeText } from '../../formats/text.ts';

const fileOf = (bytes) => ({ name: 'a.json', bytes });
const WINDOWS_1252 = Buffer.from('{\n"c\x9cur\x92s": 1}', 'latin1');

describe('a text file', () => {
  it.each([
    ['Windows-1252', WINDOWS_1252, 'line 2, column 3'],
    ['Windows-1251', Buffer.from('"\xa8\xe6\xe8\xea"', 'latin1'), 'line 1, column 2'],
    ['UTF-16 without its mark', Buffer.from('{}', 'utf16le'), 'line 1, column 1'],
  ])('in %s is refused at its place, with the encoding as the cause', (_, bytes, place) => {
    expect(() => decodeText(fileOf(bytes))).toThrow(new RegExp(`a.json: ${place}: .*encoding`));
  });

  it('may hold the replacement character itself', () => {
    expect(decodeText(fileOf(Buffer.from('\ufffd')))).toBe('\ufffd');
  });
});

it('reads a game’s own text as Windows-1252, unless it has a mark', () => {
  expect(decodeGameText(fileOf(WINDOWS_1252))).toBe('{\n"cœur’s": 1}');
  for (const encoding of ['utf8', 'utf16le'])
    expect(decodeGameText(fileOf(Buffer.from('\ufeffЁжик\r\n\0', encoding)))).toBe('Ёжик\n');
});
