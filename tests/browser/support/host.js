// A plain static host that serves dist/ under a sub-path, on a free port of this machine.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../../../dist", import.meta.url));
const PREFIX = "/some/where";

/** Set `intercept` to a function that answers a request itself and returns true, to play a faulty or changing host. */
export async function startHost(folder = DIST) {
  const files = sirv(folder, { dev: true });
  const host = { intercept: () => false };
  const server = createServer((request, response) => {
    if (host.intercept(request, response)) return;
    if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(PREFIX.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${PREFIX}/`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}
