import { useEffect, useState } from "preact/hooks";
import { afterChange, publicRows } from "../../logic/lobby";
import { connection, send } from "../../net/socket";
import type { Row, TournamentRow } from "../../wire";

/** The user's unfinished tables, the club nights that they can see, and everyone else's public tables. */
export function useTables() {
  const [mine, setMine] = useState<Row[]>([]);
  const [nights, setNights] = useState<TournamentRow[]>([]);
  const [everyone, setEveryone] = useState<Row[]>([]);
  useEffect(() => {
    const ignore = () => undefined;
    const stops = [
      connection.onEachConnection(() => {
        send("table.mine", {}).then(({ tables }) => setMine(tables), ignore);
        send("lobby.watch", {}).then(({ tables }) => setEveryone(tables), ignore);
        send("tournament.list", {}).then(({ tournaments }) => setNights(tournaments), ignore);
      }),
      connection.on("lobby", (change) => setEveryone((rows) => afterChange(rows, change))),
    ];
    return () => {
      for (const stop of stops) stop();
      connection.sendIfConnected("lobby.unwatch", {});
    };
  }, []);
  const leave = async (table: string) => {
    await send("table.leave", { table });
    setMine((rows) => rows.filter((row) => row.table !== table));
  };
  return { mine, nights, others: publicRows(everyone, mine), leave };
}
