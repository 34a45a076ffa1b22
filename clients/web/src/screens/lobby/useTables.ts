import { useEffect, useState } from "preact/hooks";
import { afterChange, publicRows } from "../../logic/lobby";
import { myTables, refreshMyTables } from "../../net/myTables";
import { connection, send } from "../../net/socket";
import type { GroupRow, PadRow, Row, TournamentRow } from "../../wire";

/** The user's unfinished tables, score pads and groups, the club nights that they can see, and everyone else's public tables. */
export function useTables() {
  const mine = myTables.value;
  const [nights, setNights] = useState<TournamentRow[]>([]);
  const [pads, setPads] = useState<PadRow[]>([]);
  const [groups, setGroups] = useState<GroupRow[]>([]);
  const [everyone, setEveryone] = useState<Row[]>([]);
  useEffect(() => {
    const ignore = () => undefined;
    refreshMyTables();
    const stops = [
      connection.onEachConnection(() => {
        send("lobby.watch", {}).then(({ tables }) => setEveryone(tables), ignore);
        send("tournament.list", {}).then(({ tournaments }) => setNights(tournaments), ignore);
        send("pad.mine", {}).then((answer) => setPads(answer.pads), ignore);
        send("group.mine", {}).then((answer) => setGroups(answer.groups), ignore);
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
    myTables.value = myTables.value.filter((row) => row.table !== table);
  };
  return { mine, nights, pads, groups, others: publicRows(everyone, mine), leave };
}
