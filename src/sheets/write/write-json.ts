/** A JSON list, one record a line. */
export async function* writeJson(batches: AsyncIterable<object[]>): AsyncGenerator<string> {
  let lead = '[\n';
  for await (const records of batches) {
    if (records.length === 0) continue;
    yield lead + records.map((record) => JSON.stringify(record)).join(',\n');
    lead = ',\n';
  }
  yield lead === '[\n' ? '[]\n' : '\n]\n';
}
