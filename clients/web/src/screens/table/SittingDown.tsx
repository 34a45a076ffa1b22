/** A tournament's table before its first deal: who plays with whom, and the minute to sit down. */

import { useEffect } from "preact/hooks";
import { isAttended } from "../../browser/attention";
import { chime } from "../../browser/chime";
import { announce, attempt } from "../../browser/notices";
import { Countdown } from "../../components/Countdown";
import { findAction } from "../../logic/actions";
import { botWords } from "../../logic/narration";
import { listed } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, partnersOf, seatingAt, sideColour, sidesInOrder } from "../../logic/seating";
import { sayReady } from "../../net/receipts";
import { perform } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Name } from "../../ui/Name";
import { Page } from "../../ui/Page";
import type { SeatView, TournamentTable } from "../../wire";
import { Chat } from "./Chat";
import { useTurnAlert } from "./useDevice";

const TIME_TO_READ_MS = 5000;

type Props = { watched: WatchedTable; scene: Scene; tournament: TournamentTable };

export function SittingDown({ watched, scene, tournament }: Props) {
  const { table, view, you, clockOffset } = scene;
  const seating = seatingAt(scene);
  const partner = you && listed(partnersOf(seating, you.seat).map((seat) => nameOf(seating, seat)));
  const isAwaited = Boolean(findAction(scene, "table.ready"));
  const back = findAction(scene, "table.back");
  useEffect(() => {
    if (!isAwaited) return;
    chime();
    announce(`Round ${tournament.round}. Your partner is ${partner}.`);
    // Saying so for someone who has walked off would start the game with their clock running.
    const timer = setInterval(() => isAttended() && attempt(sayReady(table)), TIME_TO_READ_MS);
    return () => clearInterval(timer);
  }, [isAwaited]);
  useTurnAlert(scene, isAwaited && "seat", `Round ${tournament.round}: take your seat.`);
  return (
    <Page title={`${isAwaited ? "● Take your seat · " : ""}${view.settings.name}`} narrow>
      <div>
        <p class="quiet">
          <bdi>{view.settings.name}</bdi>
        </p>
        <h1>
          {partner ? (
            <>
              Your partner is <bdi>{partner}</bdi>
            </>
          ) : (
            "The players are sitting down"
          )}
        </h1>
      </div>
      {you && (
        <Button
          class="main big"
          disabled={!isAwaited && !back}
          does={() => (back ? perform(back) : sayReady(table))}
        >
          {back ? "I'm back" : isAwaited ? "I'm ready" : "You are ready"}
        </Button>
      )}
      {tournament.starts_by ? (
        <p>
          The game starts when everyone is ready. In <Countdown until={tournament.starts_by + clockOffset} />,
          bots stand in for whoever is not.
        </p>
      ) : (
        view.paused && <p role="status">The director has paused the round.</p>
      )}
      <div class="panel stack">
        {sidesInOrder(seating).map((side) => (
          <ul key={side}>
            {view.sides[side]?.map((number) => {
              const seat = view.seats[number];
              return (
                seat && (
                  <li key={number} class="row">
                    <b class={`grow ${sideColour(seating, side)}`}>
                      <Name of={seat} />
                    </b>
                    <span class={seat.ready ? "gain small" : "quiet small"}>{readiness(seat)}</span>
                  </li>
                )
              );
            })}
          </ul>
        ))}
      </div>
      <div class="row">
        <p class="grow quiet">
          {tournament.ends_at && (
            <>
              This round has <Countdown until={tournament.ends_at + clockOffset} /> left.
            </>
          )}
        </p>
        <Link class="button" href={`/n/${tournament.id}`}>
          Standings
        </Link>
      </div>
      <section class="panel stack">
        <h2>Chat</h2>
        <Chat watched={watched} />
      </section>
    </Page>
  );
}

function readiness(seat: SeatView): string {
  if (seat.stand_in) return "bot standing in";
  return botWords(seat) || (seat.ready ? "ready" : seat.present ? "not ready" : "on their way");
}
