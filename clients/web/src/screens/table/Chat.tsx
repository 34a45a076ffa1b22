import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { muted } from "../../browser/preferences";
import { randomHex } from "../../browser/random";
import { withName } from "../../components/NameDialog";
import { interleaved } from "../../logic/feed";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";
import { rich, t } from "../../words";
import { People } from "./People";
import { ReportDialog, type Reported } from "./ReportDialog";

const NEAR_THE_END_PX = 8;

export function Chat({ watched }: { watched: WatchedTable }) {
  const { draft } = watched;
  const [chat, news] = [watched.chat.value, watched.news.value];
  const [showsPeople, showPeople] = useState(false);
  const [reported, report] = useState<Reported>();
  const isHost = watched.scene.value?.view.host === me.value?.id;
  const heard = chat.filter(({ user }) => !muted.value.includes(user));
  const { lines, onScroll, toEnd } = useReadingPlace();
  const [end, box] = [useReadOnSight(watched), useKeptFocus(watched)];

  const say = async () => {
    const text = draft.value;
    draft.value = "";
    toEnd();
    const sent = await attempt(send("chat", { table: watched.table, text, key: randomHex() }));
    if (!sent) draft.value ||= text;
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (draft.value.trim()) void withName(say);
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
            <p key={line.id} class="spoken">
              <b class={line.spectator ? "quiet" : "team-0"}>
                {line.spectator ? (
                  rich("table.chat_watcher", { name: <Name of={line} /> })
                ) : (
                  <Name of={line} />
                )}
              </b>{" "}
              <bdi>{line.text}</bdi>
              {line.user !== me.value?.id && (
                // The keyboard would have a stop at every line. It reports by the list of people.
                <button
                  type="button"
                  class="flat flag"
                  tabIndex={-1}
                  aria-label={t("report.line", line)}
                  title={t("report.line", line)}
                  onClick={() => report(line)}
                >
                  <Icon name="flag" />
                </button>
              )}
            </p>
          ),
        )}
        <div class="end" ref={end} />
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
          value={draft.value}
          ref={box}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          data-first
        />
        <button type="submit">{t("table.chat_send")}</button>
      </form>
      {reported && <ReportDialog table={watched.table} of={reported} onClose={() => report(undefined)} />}
      {showsPeople && (
        <Dialog title={t("table.people")} onClose={() => showPeople(false)}>
          <People watched={watched} />
        </Dialog>
      )}
    </div>
  );
}

/** The latest line that is out of sight, as a button that goes to it. */
export function UnreadChat({ watched }: { watched: WatchedTable }) {
  const said = watched.lastUnread;
  if (!said) return null;
  const show = () => document.querySelector(".chat .end")?.scrollIntoView({ block: "center" });
  return (
    <button type="button" class="unread-chat" onClick={show}>
      <Icon name="chat" />
      <span class="unseen">{t("table.chat_unread", { count: watched.unread.value })} </span>
      <span class="grow">
        <b>
          <bdi>{said.name}</bdi>
        </b>{" "}
        <bdi>{said.text}</bdi>
      </span>
    </button>
  );
}

/** Lines count as read once their end, which the element marks, is on screen. */
function useReadOnSight(watched: WatchedTable) {
  const end = useRef<HTMLDivElement>(null);
  const [isInSight, setInSight] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      setInSight(Boolean(changes.pop()?.isIntersecting)),
    );
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  const unread = watched.unread.value;
  useLayoutEffect(() => {
    if (isInSight) watched.unread.value = 0;
  }, [isInSight, unread]);
  return end;
}

/** The deal moves the chat. The rest of a line that is being typed must not go to the bids. */
function useKeptFocus(watched: WatchedTable) {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (watched.wasTyping) box.current?.focus();
  }, []);
  useLayoutEffect(() => {
    const input = box.current;
    return () => {
      watched.wasTyping = document.activeElement === input && Boolean(watched.draft.peek());
    };
  }, []);
  return box;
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
