/** The link to the players' own video or voice call, and the form that sets it. */

import { Field, Form } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { t } from "../words";
import "./call-link.css";

/** The server has put it in ASCII, so no letter of it can pass for another. */
export const hostOf = (link: string) => link.split(/[/?#]/)[2] ?? "";

/** It opens beside the game. Its host is never cut short, as the end of a name says whose it is. */
export function CallLink({ link, compact }: { link: string; compact?: boolean }) {
  return (
    // biome-ignore lint/correctness/noRestrictedElements: it leads to another site.
    <a class={`call-link button${compact ? " flat" : ""}`} href={link} target="_blank" rel="noreferrer">
      <Icon name="video" />
      <span class={compact ? "unseen" : undefined}>{t("call.join")}</span>{" "}
      <small>
        {hostOf(link)
          .split(".")
          .map((label, place) => (place ? [".", <wbr key={place} />, label] : label))}
      </small>
    </a>
  );
}

export function CallLinkField({ link }: { link?: string }) {
  return (
    <Field
      label={t("setting.call_link")}
      name="call_link"
      inputMode="url"
      autoCapitalize="none"
      autoComplete="off"
      spellcheck={false}
      defaultValue={link}
    />
  );
}

export function CallLinkForm({ link, save }: { link?: string; save: (link: string) => Promise<unknown> }) {
  return (
    <Form verb={t("common.save")} does={(typed) => save(typed("call_link"))}>
      <CallLinkField link={link} />
      <p class="quiet small">{t("call.about")}</p>
    </Form>
  );
}
