/** The rule book, for the rules in a link or for any that are chosen here. It prints as one sheet. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { chosenRules, friendsRules, ruleSets } from "../../browser/preferences";
import { go, query } from "../../browser/router";
import { useCatalogue } from "../../components/catalogue";
import { HouseRules } from "../../components/HouseRules";
import { HowMany } from "../../components/HowMany";
import { NameAndKeep } from "../../components/KeepRules";
import { RulesInFull, useRulebook } from "../../components/Rulebook";
import { draftOf, readLink, rulesOf, setWith } from "../../logic/houseRules";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Catalogue, Rulebook } from "../../wire";
import { t } from "../../words";
import "./rule-sheet.css";

export function RulesPage() {
  const catalogue = useCatalogue();
  const link = readLink(query.value);
  return (
    <Page title={link?.name || t("lobby.how_to_play")} narrow>
      {catalogue.data ? (
        link ? (
          <Linked catalogue={catalogue.data} {...link} />
        ) : (
          <Chosen catalogue={catalogue.data} />
        )
      ) : (
        <Pending of={catalogue} />
      )}
    </Page>
  );
}

function Chosen({ catalogue }: { catalogue: Catalogue }) {
  const [draft, setDraft] = useState(() => draftOf(catalogue, chosenRules.value ?? catalogue.default));
  const rules = rulesOf(catalogue, draft);
  const kept = setWith(catalogue, ruleSets.value, rules);
  return (
    <Sheet heading={t("lobby.how_to_play")} name={kept?.name} book={useRulebook(rules).data}>
      <HowMany {...{ catalogue, rules }} onChange={(players) => setDraft({ ...draft, players })} />
      <HouseRules {...{ catalogue, draft }} onChange={setDraft} />
    </Sheet>
  );
}

function Linked({ catalogue, name, text }: { catalogue: Catalogue; name: string; text: string }) {
  const book = useRulebook(text);
  const [typed, setTyped] = useState(name);
  const rules = book.data && rulesOf(catalogue, draftOf(catalogue, book.data.rules));
  return (
    <Sheet heading={name || t("lobby.house_rules")} name={name} book={book.data}>
      {rules ? (
        <NameAndKeep {...{ catalogue, rules }} name={typed} onName={setTyped} />
      ) : (
        <Pending of={book} />
      )}
      {book.error && <Link href="/rules">{t("lobby.how_to_play")}</Link>}
    </Sheet>
  );
}

type SheetProps = { heading: string; name?: string; book?: Rulebook; children: ComponentChildren };

function Sheet({ heading, name, book, children }: SheetProps) {
  const play = () => {
    chosenRules.value = book?.rules ?? chosenRules.value;
    friendsRules.value = null;
    go("/");
    tell(t("rule_sets.chosen"));
  };
  return (
    <div class="rule-sheet stack">
      <div class="on-screen stack">
        <h1>
          <bdi>{heading}</bdi>
        </h1>
        {children}
        <div class="row wrap even">
          <Button class="main" disabled={!book} does={play}>
            {t("rule_sets.play")}
          </Button>
          <Button disabled={!book} does={() => print()}>
            {t("night.print")}
          </Button>
        </div>
      </div>
      <h1 class="printed">
        <bdi>{name || t("common.title")}</bdi>
      </h1>
      {book && <RulesInFull book={book} />}
    </div>
  );
}
