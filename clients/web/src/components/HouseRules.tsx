/** The part of a form that chooses rules: a preset or a kept set, and the options that apply, in groups. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { ruleSets } from "../browser/preferences";
import {
  applies,
  draftOf,
  optionsIn,
  presetOf,
  rulesOf,
  setWith,
  withEveryNumber,
} from "../logic/houseRules";
import { choiceOf, spellOut, type Value, type Values } from "../logic/settings";
import type { Catalogue, Option, Rulebook, Rules } from "../wire";
import { t } from "../words";
import { KeepRules } from "./KeepRules";
import { useRulebook } from "./Rulebook";
import { Select } from "./Select";
import "./house-rules.css";

type Props = {
  catalogue: Catalogue;
  draft: Values;
  /** The options that the form around this one decides. */
  fixed?: Values;
  onChange: (draft: Values) => void;
};

export function HouseRules({ catalogue, draft, fixed = {}, onChange }: Props) {
  const rules = rulesOf(catalogue, { ...draft, ...fixed });
  const usual = spellOut(catalogue.options, presetOf(catalogue, rules)?.rules ?? {});
  const book = useRulebook(rules);
  // What the form around this one decides is no part of a set.
  const canKeep = Object.keys(fixed).length === 0;
  // The last notes stay until the next come, so that nothing jumps.
  const notes = useRef<Rulebook["notes"]>({});
  if (book.data || book.error) notes.current = book.data?.notes ?? {};
  const [lastChosen, setLastChosen] = useState("");

  const [who, ...groups] = catalogue.groups.map(({ name, title, options }) => ({
    name,
    title,
    options: optionsIn(catalogue, options).filter(
      (option) => applies(option, rules) && option.name !== "players" && !(option.name in fixed),
    ),
  }));
  const isChanged = ({ name }: Option) => rules[name] !== usual[name];
  const shown = groups.flatMap(({ options }) => options);
  const conflict = book.error && (
    <p class="loss small" role="alert">
      {book.error}
    </p>
  );
  const choose = (name: string, value: Value) => {
    setLastChosen(name);
    onChange({ ...draft, [name]: value });
  };
  const start = (from: Partial<Rules>) => {
    setLastChosen("");
    onChange(draftOf(catalogue, from));
  };
  const whoPlays = { players: rules.players, teams: rules.teams } as Partial<Rules>;
  const startFromPreset = (name: Value) => {
    const preset = catalogue.presets.find((each) => each.name === name);
    if (preset) start({ ...preset.rules, ...whoPlays });
  };

  const select = (option: Option, canPutBack = false) => (
    <div key={option.name} class={canPutBack ? "rule changed" : "rule"}>
      <Select
        option={withEveryNumber(option)}
        value={rules[option.name] ?? null}
        note={notes.current[option.name]}
        onChange={(value) => choose(option.name, value)}
      />
      {canPutBack && (
        <PutBack does={() => choose(option.name, usual[option.name] ?? null)}>
          {t("rule_sets.put_back", { usual: choiceOf(option, usual[option.name] ?? null).label })}
        </PutBack>
      )}
      {option.name === lastChosen && conflict}
    </div>
  );
  return (
    <div class="house-rules">
      <div class="settings-grid">
        {who?.options.map((option) => select(option))}
        <StartingPoint
          describes={canKeep}
          catalogue={catalogue}
          rules={rulesOf(catalogue, draft)}
          onPreset={startFromPreset}
          onSet={start}
        />
      </div>
      {!shown.some(({ name }) => name === lastChosen) && conflict}
      <details>
        <Summary title={t("lobby.house_rules")} changed={shown.filter(isChanged).length} />
        {groups.map(
          ({ name, title, options }) =>
            options.length > 0 && (
              <details key={name} class="group">
                <Summary title={title} changed={options.filter(isChanged).length} />
                <div class="settings-grid">{options.map((option) => select(option, isChanged(option)))}</div>
              </details>
            ),
        )}
        {shown.some(isChanged) && (
          <PutBack does={() => startFromPreset(rules.preset ?? null)}>{t("rule_sets.put_all_back")}</PutBack>
        )}
      </details>
      {canKeep && (
        <details>
          <summary>{t("rule_sets.keep_or_send")}</summary>
          <KeepRules {...{ catalogue, rules }} text={book.data?.text} />
        </details>
      )}
    </div>
  );
}

function Summary({ title, changed }: { title: string; changed: number }) {
  return (
    <summary>
      <span>{title}</span>{" "}
      {changed > 0 && <span class="tag">{t("rule_sets.changed", { count: changed })}</span>}
    </summary>
  );
}

/** It goes once it is pressed, so it hands the focus to what it put back. */
function PutBack({ does, children }: { does: () => void; children: ComponentChildren }) {
  const press = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    currentTarget.parentElement?.querySelector<HTMLElement>("summary, select")?.focus();
    does();
  };
  return (
    <button type="button" class="flat put-back" onClick={press}>
      {children}
    </button>
  );
}

type StartProps = {
  catalogue: Catalogue;
  rules: Values;
  /** A preset's description says how a game is won, which a club night decides for itself. */
  describes: boolean;
  onPreset: (name: Value) => void;
  onSet: (rules: Partial<Rules>) => void;
};

/** A preset's value is its name, and a kept set's is its place in the list. */
function StartingPoint({ describes, catalogue, rules, onPreset, onSet }: StartProps) {
  const sets = ruleSets.value;
  const kept = setWith(catalogue, sets, rules);
  const choices = [
    ...catalogue.presets.map(({ name, label, description }) => ({
      value: name,
      label,
      description: describes ? description : "",
    })),
    ...sets.map(({ name }, index) => ({ value: index, label: name, description: t("rule_sets.yours") })),
  ];
  return (
    <Select
      option={{ name: "preset", title: t("common.rules"), choices }}
      value={kept ? sets.indexOf(kept) : (rules.preset ?? null)}
      onChange={(value) => (typeof value === "number" ? onSet(sets[value]?.rules ?? {}) : onPreset(value))}
    />
  );
}
