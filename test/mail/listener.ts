import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";

/** Listens on loopback, counts connections and can cut them. */
export async function listen(server: Server = createServer((socket) => socket.destroy())) {
  const sockets = new Set<Socket>();
  const seen = { connections: 0 };
  server.on("connection", (socket) => {
    seen.connections++;
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const drop = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  const close = (): void => {
    server.close();
    drop();
  };
  return { port: (server.address() as AddressInfo).port, seen, drop, close };
}

/** The same, in front of another loopback port. */
export function relayTo(port: number) {
  return listen(
    createServer({ noDelay: true }, (near) => {
      const far = connect({ port, host: "127.0.0.1", noDelay: true }).on("error", () => near.destroy());
      near
        .on("close", () => far.destroy())
        .pipe(far)
        .pipe(near);
    }),
  );
}
