import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * A loopback server for the current test. `handle` gets `{ url, method, headers, body, json }`
 * and returns `{ status, headers, body }` or `{ json }`; nothing means 404.
 */
export async function serve(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const chunks = [];
    for await (const chunk of incoming) chunks.push(chunk);
    const body = Buffer.concat(chunks);
    const { url, method, headers } = incoming;
    const isJson = headers['content-type']?.includes('json');
    const request = { url, method, headers, body, json: isJson ? JSON.parse(body) : undefined };
    requests.push(request);

    const answer = (await handle(request)) ?? { status: 404 };
    const type = answer.json && { 'content-type': 'application/json' };
    response.writeHead(answer.status ?? 200, { ...type, ...answer.headers });
    response.end(answer.json ? JSON.stringify(answer.json) : answer.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

export const redirect = (location) => ({ status: 302, headers: { location } });
