/** Reads a stream of JSON, a value to a line, as it arrives. */
export async function* jsonLines<Value>({ body }: { body: unknown }): AsyncGenerator<Value> {
  const reader = (body as ReadableStream<BufferSource> | null)
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
  let unfinished = '';
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line) as Value;
  }
}
