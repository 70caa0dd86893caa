import "server-only";
import { inWorkspace, type Tx } from "@/db/client";
import type { Actor } from "@/lib/auth/actor";

const MAX_BATCH = 50;

type Item = { actor: Actor };
type Waiting<In, Out> = { item: In; resolve: (result: Out | Promise<Out>) => void };

/**
 * Lets a workspace's mails share a transaction. Those that arrive while one is running form the next, so a lone mail
 * never waits. `work` returns a result for each item, in order. If it fails, each item is tried again by itself.
 */
export function together<In extends Item, Out>(
  work: (tx: Tx, items: In[]) => Promise<Out[]>,
): (item: In, options: { apart: boolean }) => Promise<Out> {
  const queues = new Map<string, Waiting<In, Out>[]>();
  const alone = async (item: In): Promise<Out> => (await inWorkspace(item.actor, (tx) => work(tx, [item])))[0] as Out;

  async function drain(workspaceId: string, queue: Waiting<In, Out>[]): Promise<void> {
    while (queue.length > 0) {
      const batch = queue.splice(0, MAX_BATCH);
      const items = batch.map(({ item }) => item);
      // The error is not lost: it comes again to the item that caused it.
      const results = await inWorkspace({ workspaceId }, (tx) => work(tx, items)).catch(() => null);
      for (const [at, { item, resolve }] of batch.entries()) resolve(results ? (results[at] as Out) : alone(item));
    }
    queues.delete(workspaceId);
  }

  return (item, { apart }) => {
    if (apart) return alone(item);
    const { workspaceId } = item.actor;
    return new Promise((resolve) => {
      const running = queues.get(workspaceId);
      const queue = running ?? [];
      queue.push({ item, resolve });
      queues.set(workspaceId, queue);
      if (!running) void drain(workspaceId, queue);
    });
  };
}
