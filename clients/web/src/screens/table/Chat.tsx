import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { muted } from "../../browser/preferences";
import { randomHex } from "../../browser/random";
import { withName } from "../../components/NameDialog";
import { interleaved } from "../../logic/feed";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Dialog } from "../../ui/Dialog";
import { Name } from "../../ui/Name";
import { rich, t } from "../../words";
import { People } from "./People";

const NEAR_THE_END_PX = 8;

export function Chat({ watched }: { watched: WatchedTable }) {
  const [text, setText] = useState("");
  const [chat, news] = [watched.chat.value, watched.news.value];
  const [showsPeople, showPeople] = useState(false);
  const isHost = watched.scene.value?.view.host === me.value?.id;
  const heard = chat.filter(({ user }) => !muted.value.includes(user));
  const { lines, onScroll, toEnd } = useReadingPlace();
  useLayoutEffect(() => {
    watched.unread.value = 0;
  }, [watched, chat]);

  const say = async () => {
    setText("");
    toEnd();
    const sent = await attempt(send("chat", { table: watched.table, text, key: randomHex() }));
    if (!sent) setText((now) => now || text);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.trim()) void withName(say);
  };
  return (
    <div class="chat stack">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="lines" ref={lines} tabIndex={0} onScroll={onScroll}>
        {chat.length + news.length === 0 && <p class="quiet">{t("table.chat_empty")}</p>}
        {interleaved(heard, news).map((line) =>
          "after" in line ? (
            <p key={`news ${line.id}`} class="happened">
              {line.text}
            </p>
          ) : (
            <p key={line.id}>
              <b class={line.spectator ? "quiet" : "team-0"}>
                {line.spectator ? (
                  rich("table.chat_watcher", { name: <Name of={line} /> })
                ) : (
                  <Name of={line} />
                )}
              </b>{" "}
              <bdi>{line.text}</bdi>
            </p>
          ),
        )}
      </div>
      {(chat.length > 0 || isHost) && (
        <button type="button" class="flat moderate" onClick={() => showPeople(true)}>
          {t("table.moderate", { host: isHost })}
        </button>
      )}
      <form class="row" onSubmit={submit}>
        <input
          aria-label={t("table.chat_message")}
          placeholder={t("table.chat_placeholder")}
          maxLength={500}
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          data-first
        />
        <button type="submit">{t("table.chat_send")}</button>
      </form>
      {showsPeople && (
        <Dialog title={t("table.people")} onClose={() => showPeople(false)}>
          <People watched={watched} />
        </Dialog>
      )}
    </div>
  );
}

/** Follows new lines only while the reader is at the end. Otherwise the line that they are reading stays put. */
function useReadingPlace() {
  const lines = useRef<HTMLDivElement>(null);
  const reading = useRef<{ line: HTMLElement; offset: number }>();
  useLayoutEffect(() => {
    const [box, place] = [lines.current, reading.current];
    if (!box) return;
    if (!place) box.scrollTop = box.scrollHeight;
    else if (place.line.isConnected) box.scrollTop = place.line.offsetTop - place.offset;
  });
  const onScroll = () => {
    const box = lines.current;
    if (!box) return;
    const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PX;
    const line = isAtEnd
      ? undefined
      : [...box.querySelectorAll("p")].find((each) => each.offsetTop >= box.scrollTop);
    reading.current = line && { line, offset: line.offsetTop - box.scrollTop };
  };
  return { lines, onScroll, toEnd: () => (reading.current = undefined) };
}
