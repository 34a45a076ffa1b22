/** Naming a set of rules, to keep it on this device, send it or print it. */

import { useEffect, useRef, useState } from "preact/hooks";
import { copyFrom } from "../browser/clipboard";
import { tell } from "../browser/notices";
import { ruleSets } from "../browser/preferences";
import { linkTo, MOST_SETS, NAME_LENGTH, setNamed, setWith, tidyName, withSet } from "../logic/houseRules";
import type { Values } from "../logic/settings";
import { Button, Field } from "../ui/controls";
import { Link } from "../ui/Link";
import type { Catalogue } from "../wire";
import { t } from "../words";
import { useInvitation } from "./Invite";

type Props = {
  catalogue: Catalogue;
  rules: Values;
  /** The rules as a link has them, once the server has found no conflict. */
  text?: string;
};

export function KeepRules({ catalogue, rules, text }: Props) {
  const [name, setName] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const invitation = useInvitation("");
  const path = text && linkTo(text, tidyName(name));
  const link = path && invitation ? invitation.address + path : "";
  return (
    <div class="stack">
      <NameAndKeep {...{ catalogue, rules, name }} onName={setName} disabled={!text} />
      <label class="field">
        <span>{t("rule_sets.link")}</span>
        <input readOnly value={link} ref={field} onFocus={() => field.current?.select()} />
      </label>
      {invitation && !invitation.origin && <p class="quiet small">{t("invite.only_here")}</p>}
      <div class="row wrap even">
        <Button disabled={!link} does={() => copyFrom(field.current)}>
          {t("invite.copy_link")}
        </Button>
        {path && (
          <Link class="button" href={path} target="_blank">
            {t("rule_sets.sheet")}
          </Link>
        )}
      </div>
    </div>
  );
}

type NameProps = Omit<Props, "text"> & { name: string; onName: (name: string) => void; disabled?: boolean };

/** A set is known by its rules, so to keep them under another name is to rename it. */
export function NameAndKeep({ catalogue, rules, name: typed, onName, disabled }: NameProps) {
  const sets = ruleSets.value;
  const name = tidyName(typed);
  const [kept, namesake] = [setWith(catalogue, sets, rules), setNamed(sets, name)];
  useEffect(() => kept && onName(kept.name), [kept?.name]);

  const isKept = kept?.name === name;
  const keep = () => {
    if (disabled || isKept) return;
    if (!name) return tell(t("rule_sets.needs_name"));
    const now = withSet(catalogue, sets, name, rules);
    ruleSets.value = now ?? sets;
    tell(now ? t("rule_sets.kept") : t("rule_sets.full", { most: MOST_SETS }));
  };
  const forget = () => {
    ruleSets.value = sets.filter((set) => set !== kept);
    tell(t("rule_sets.deleted"));
  };
  // Enter would otherwise submit the form that this is in.
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    keep();
  };
  const does = isKept ? "kept" : namesake && namesake !== kept ? "replace" : kept ? "rename" : "keep";
  return (
    <div class="keep-rules">
      <Field
        label={t("rule_sets.name")}
        value={typed}
        maxLength={NAME_LENGTH}
        autocomplete="off"
        onInput={(event) => onName(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Button aria-disabled={disabled || isKept} does={keep}>
        {t("rule_sets.keep", { does })}
      </Button>
      {kept && (
        <Button class="danger" does={forget}>
          {t("rule_sets.delete")}
        </Button>
      )}
    </div>
  );
}
