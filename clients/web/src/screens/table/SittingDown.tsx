/** A tournament's table before its first deal: who plays with whom, and the minute to sit down. */

import { useEffect } from "preact/hooks";
import { isAttended } from "../../browser/attention";
import { chime } from "../../browser/chime";
import { announce, attempt } from "../../browser/notices";
import { Countdown } from "../../components/Countdown";
import { findAction } from "../../logic/actions";
import { botWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { nameOf, partnersOf, seatingAt, sideColour, sidesInOrder } from "../../logic/seating";
import { sayReady } from "../../net/receipts";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Name } from "../../ui/Name";
import { Page } from "../../ui/Page";
import type { SeatView, TournamentTable } from "../../wire";
import { listed, rich, sentences, t } from "../../words";
import { carryOut } from "./ActionButton";
import { Chat, UnreadChat } from "./Chat";
import { Status, useStatus } from "./Status";
import { useTurnAlert, useWakeLock } from "./useDevice";

const TIME_TO_READ_MS = 5000;

type Props = { watched: WatchedTable; scene: Scene; tournament: TournamentTable };

export function SittingDown({ watched, scene, tournament }: Props) {
  const { table, view, you, clockOffset } = scene;
  const seating = seatingAt(scene);
  const partner = you && listed(partnersOf(seating, you.seat).map((seat) => nameOf(seating, seat)));
  const ready = findAction(scene, "table.ready");
  const isAwaited = Boolean(ready);
  const answer = findAction(scene, "table.back") ?? ready;
  const status = useStatus(scene);
  const summons = t("waiting.take_your_seat", tournament);
  const { name } = view.settings;
  useEffect(() => {
    if (!isAwaited) return;
    chime();
    announce(sentences(summons, partner && t("waiting.your_partner", { name: partner })));
    // Saying so for someone who has walked off would start the game with their clock running.
    const timer = setInterval(() => isAttended() && attempt(sayReady(table)), TIME_TO_READ_MS);
    return () => clearInterval(timer);
  }, [isAwaited]);
  useTurnAlert(scene, isAwaited && "seat", summons);
  useWakeLock(scene);
  return (
    <Page title={isAwaited ? `● ${t("waiting.take_seat_at", { table: name })}` : name} narrow>
      <div>
        <p class="quiet">
          <bdi>{name}</bdi>
        </p>
        <h1>
          {partner ? rich("waiting.your_partner", { name: <bdi>{partner}</bdi> }) : t("waiting.sitting_down")}
        </h1>
      </div>
      {you && (
        <Button class="main big" disabled={!answer} does={() => answer && carryOut(answer)}>
          {answer?.label ?? t("waiting.you_are_ready")}
        </Button>
      )}
      <Status {...{ status, scene }} />
      <UnreadChat watched={watched} />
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
          {tournament.ends_at &&
            rich("waiting.round_left", { time: <Countdown until={tournament.ends_at + clockOffset} /> })}
        </p>
        <Link class="button" href={`/n/${tournament.id}`}>
          {t("common.standings")}
        </Link>
      </div>
      <section class="panel stack">
        <h2>{t("table.chat")}</h2>
        <Chat watched={watched} />
      </section>
    </Page>
  );
}

function readiness(seat: SeatView): string {
  if (seat.stand_in) return t("table.standing_in");
  return (
    botWords(seat) ||
    t(seat.ready ? "waiting.ready" : seat.present ? "waiting.not_ready" : "waiting.on_the_way")
  );
}
