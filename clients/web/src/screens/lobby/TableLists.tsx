import { useEffect, useState } from "preact/hooks";
import { go } from "../../browser/router";
import { withName } from "../../components/NameDialog";
import { afterChange, publicRows } from "../../logic/lobby";
import { rulesInWords } from "../../logic/narration";
import { counted, listed, points } from "../../logic/notation";
import { connection, send } from "../../net/socket";
import { Button } from "../../ui/controls";
import type { Row } from "../../wire";

export function TableLists() {
  const [mine, setMine] = useState<Row[]>([]);
  const [everyone, setEveryone] = useState<Row[]>([]);
  useEffect(() => {
    const ignore = () => undefined;
    const stops = [
      connection.onEachConnection(() => {
        send("table.mine", {}).then(({ tables }) => setMine(tables), ignore);
        send("lobby.watch", {}).then(({ tables }) => setEveryone(tables), ignore);
      }),
      connection.on("lobby", (change) => setEveryone((rows) => afterChange(rows, change))),
    ];
    return () => {
      for (const stop of stops) stop();
      connection.sendIfConnected("lobby.unwatch", {});
    };
  }, []);

  const others = publicRows(everyone, mine);
  return (
    <>
      {mine.length > 0 && (
        <section class="panel">
          <h2>Your games</h2>
          <ul>
            {mine.map((row) => (
              <TableRow key={row.table} row={row} own />
            ))}
          </ul>
        </section>
      )}
      <section class="panel">
        <h2>Public tables</h2>
        {others.length === 0 && <p class="table-row quiet">None just now. Quick play starts one.</p>}
        <ul>
          {others.map((row) => (
            <TableRow key={row.table} row={row} />
          ))}
        </ul>
      </section>
    </>
  );
}

function TableRow({ row, own }: { row: Row; own?: boolean }) {
  const { table } = row;
  const players = listed(row.seats.flatMap((seat) => (seat ? [seat.name + (seat.bot ? " (bot)" : "")] : [])));
  const facts = [
    row.status === "playing" && row.scores.map(points).join(" to "),
    row.free_seats.length > 0 && counted(row.free_seats.length, "free seat"),
    row.rated && "Rated",
    row.spectators > 0 && `${row.spectators} watching`,
    rulesInWords(row.house_rules),
  ];
  const sit = () => withName(() => send("table.join", { table }).then(() => go(`/t/${table}`)));
  return (
    <li class="table-row row">
      <div class="grow">
        <h3>{row.name}</h3>
        <p class="small">{players || "Nobody is seated"}</p>
        <p class="quiet small">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {!own && row.free_seats.length > 0 && (
        <Button class="main" does={sit} aria-label={`Sit at ${row.name}`}>
          Sit
        </Button>
      )}
      <a
        class={own ? "button main" : "button"}
        href={`/t/${table}`}
        aria-label={`${own ? "Return to" : "Watch"} ${row.name}`}
      >
        {own ? "Return" : "Watch"}
      </a>
    </li>
  );
}
