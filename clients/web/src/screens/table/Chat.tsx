import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { muted, toggleMute } from "../../browser/preferences";
import { randomHex } from "../../browser/random";
import { withName } from "../../components/NameDialog";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Name } from "../../ui/Name";

export function Chat({ watched }: { watched: WatchedTable }) {
  const [text, setText] = useState("");
  const lines = useRef<HTMLDivElement>(null);
  const all = watched.chat.value;
  const others = new Map(
    all.filter(({ user }) => user !== me.value?.id).map(({ user, name }) => [user, name]),
  );
  useLayoutEffect(() => {
    watched.unread.value = 0;
    if (all.length) lines.current?.scrollTo(0, lines.current.scrollHeight);
  }, [watched, all]);

  const say = async () => {
    setText("");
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
      <div class="lines" ref={lines} tabIndex={0}>
        {all.length === 0 && <p class="quiet">Nobody has said anything yet.</p>}
        {all
          .filter(({ user }) => !muted.value.includes(user))
          .map((line) => (
            <p key={line.id}>
              <b class={line.spectator ? "quiet" : "team-0"}>
                <Name of={line} />
                {line.spectator && " (watching)"}
              </b>{" "}
              <bdi>{line.text}</bdi>
            </p>
          ))}
        {others.size > 0 && (
          <details class="quiet small">
            <summary>Mute someone</summary>
            {[...others].map(([user, name]) => (
              <label key={user} class="switch">
                <input
                  type="checkbox"
                  checked={muted.value.includes(user)}
                  onChange={() => toggleMute(user)}
                />
                {name}
              </label>
            ))}
          </details>
        )}
      </div>
      <form class="row" onSubmit={submit}>
        <input
          aria-label="Message"
          placeholder="Say something"
          maxLength={500}
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          data-first
        />
        <button type="submit">Send</button>
      </form>
    </div>
  );
}
