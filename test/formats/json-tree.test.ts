import { parseTree } from 'jsonc-parser';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { readJson } from '../../formats/json.ts';

vi.mock('jsonc-parser', { spy: true });

const read = (text: string) =>
  readJson({ name: 'x.json', bytes: Buffer.from(text) }, z.array(z.string()));

it('builds a syntax tree only for JSON that needs one', () => {
  expect(read('["1\\n2"]')).toEqual(['1\n2']);
  expect(parseTree).not.toHaveBeenCalled();
  expect(read('["1\\n2"] // A comment.')).toEqual(['1\n2']);
  expect(parseTree).toHaveBeenCalledOnce();
});
