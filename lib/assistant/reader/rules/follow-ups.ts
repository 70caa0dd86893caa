import { type Clause, says, written } from "./clauses";
import { acceptsRefund } from "./intent";
import { ADDS } from "./lists";
import { overlaps } from "./remarks";
import type { Thread } from "./thread";
import { readWishes, type Wishes } from "./wishes";

const CORRECTS = /\b(?:actually|meant|only|just|instead|sorry|correction|mistake|wrong)\b/;

function names(wishes: Wishes): boolean {
  return wishes.wanted.length > 0 || wishes.scope !== undefined;
}

/** A later message adds to the request, narrows it, or takes its place. */
function revise(earlier: Wishes, later: Wishes, clauses: Clause[], answers: boolean): Wishes {
  const spared = (wishes: Wishes): Wishes["wanted"] =>
    wishes.wanted.filter((mention) => !later.kept.some((kept) => overlaps(mention, kept)));
  const shipping = later.shipping ?? earlier.shipping;
  const counts = later.counts.length > 0 ? later.counts : earlier.counts;
  const adds = says(clauses, ADDS) || /^(?:and|plus)$/.test(clauses[0]?.opener ?? "");
  if (names(later) && !adds && (answers || says(clauses, CORRECTS) || !names(earlier))) {
    const stillOpen = answers || names(earlier) ? [] : earlier.undecided;
    return { ...later, shipping, undecided: [...stillOpen, ...later.undecided] };
  }
  const onlyShipping = later.shipping && !names(later) && says(clauses, /\b(?:only|just)\b/);
  if (onlyShipping) return later;
  // With neither "also" nor "instead", other items may be an addition or a correction.
  const unclear = names(later) && !adds;
  return {
    wanted: unclear ? later.wanted : [...spared(earlier), ...later.wanted],
    kept: [...earlier.kept.filter((kept) => !later.wanted.some((mention) => overlaps(mention, kept))), ...later.kept],
    undecided: [...earlier.undecided, ...later.undecided, ...(unclear ? spared(earlier) : [])],
    praised: [...earlier.praised, ...later.praised],
    scope: later.scope ?? earlier.scope,
    unknown: earlier.unknown || later.unknown,
    shipping,
    counts,
  };
}

/** "Refund it" in a later message points at what an earlier one complained of, so the two are read as one. */
export function wishesOfThread(thread: Thread): Wishes {
  let wishes = readWishes([], false);
  let unresolved: Clause[] = [];
  for (const [index, turn] of thread.turns.entries()) {
    const offer = acceptsRefund(turn) && !names(wishes) && !says(turn.clauses, /\bITEM\b/) ? turn.asked : [];
    const answers = turn.asked.length > 0;
    const follows = index > 0 && (answers || says(turn.clauses, CORRECTS) || says(turn.clauses, ADDS));
    const clauses = [...offer, ...turn.clauses];
    const own = readWishes(clauses, follows);
    if (answers && says(clauses, /^(?:everything|all of it|the (?:whole|entire) order)\b/) && own.wanted.length === 0)
      own.scope = "everything";
    wishes = index === 0 ? own : revise(wishes, own, clauses, answers);
    unresolved = [...unresolved.slice(-200), ...clauses];
    if (index > 0 && !names(wishes) && !wishes.shipping && wishes.kept.length === 0)
      wishes = readWishes(unresolved, false);
  }
  if (names(wishes) || wishes.shipping || wishes.unknown || thread.settled) return wishes;
  // A subject's "Refund for order 1004" is a heading, and does not ask for all of an order whose items the body names.
  const withSubject = readWishes([...thread.subject, ...unresolved], true);
  const isHeading = withSubject.scope === "order" && unresolved.length > 0;
  if (!isHeading) return withSubject;
  const partial = says(unresolved, /\b(?:ITEM|items?|something|part|one of)\b/);
  return partial ? readWishes(unresolved, true) : withSubject;
}

/** The order numbers that the refund could be about, from the newest message that names any. */
export function namedNumbers(thread: Thread): { tied: string[]; all: string[] } {
  const all: string[] = [];
  const tied: string[] = [];
  for (const { clauses, asked } of [...thread.turns.toReversed(), { clauses: thread.subject, asked: [] }]) {
    const among = (acts: RegExp): string[] =>
      written(
        clauses.filter(({ act }) => acts.test(act)),
        "ORDER",
      );
    const found = [
      among(/^refund$/),
      among(/^(?:none|fault|purchase|praise|tracking|returned|policy|account|expect)$/),
      among(/^(?:exchange|keep)$/),
    ];
    if (clauses === thread.subject && tied.length > 0) break;
    tied.push(...(found.find((numbers) => numbers.length > 0) ?? []));
    all.push(...found.flat());
    if (tied.length > 0 && !says(clauses, ADDS) && (asked.length > 0 || says(clauses, CORRECTS))) break;
  }
  return { tied, all };
}
