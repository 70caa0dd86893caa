import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

/**
 * Stands between a worker and PostgreSQL, and reports each write for one workspace after the server has done it and
 * before the worker hears so. A transaction is that workspace's once a row in its replies holds the workspace's id.
 */
export async function tapDatabase(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const upstream = { host: url.hostname, port: Number(url.port || 5432) };
  const tap = { workspaceId: "", onWrite: (_command: string): unknown => undefined };

  const server = createServer({ noDelay: true }, async (worker) => {
    const database = connect({ ...upstream, noDelay: true });
    worker
      .on("error", () => {})
      .on("close", () => database.destroy())
      .pipe(database);
    let unread = Buffer.alloc(0);
    let watched = false;
    try {
      for await (const chunk of database) {
        // A message is a type byte, then a length that counts itself, then the body.
        unread = Buffer.concat([unread, chunk]);
        while (unread.length >= 5 && unread.length > unread.readUInt32BE(1)) {
          const message = unread.subarray(0, 1 + unread.readUInt32BE(1));
          unread = unread.subarray(message.length);
          const type = message.toString("latin1", 0, 1);
          if (type === "D" && tap.workspaceId && message.includes(tap.workspaceId)) watched = true;
          const command = type === "C" ? /^[A-Z]+/.exec(message.toString("latin1", 5))[0] : "";
          if (watched && ["INSERT", "UPDATE", "COMMIT"].includes(command)) await tap.onWrite(command);
          if (["COMMIT", "ROLLBACK"].includes(command)) watched = false;
        }
        worker.write(chunk);
      }
    } catch (error) {
      // The worker's death closes this connection, which is how PostgreSQL learns of it.
      if (!worker.destroyed) throw error;
    }
    worker.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  url.search = "sslmode=disable";
  return Object.assign(tap, { url: url.href, close: () => server.close() });
}
