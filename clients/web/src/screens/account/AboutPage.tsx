/** Who runs this server, by what rules, and what it keeps. Neither page needs a name, an invitation or a token. */

import { LanguageSwitch } from "../../components/LanguageSwitch";
import { withAddresses } from "../../logic/contact";
import { keptOut } from "../../net/identity";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { About, Policy } from "../../wire";
import { t } from "../../words";
import "./about.css";

export function AboutPage() {
  const about = useFetched<About>("/api/about");
  return (
    <Page title={t("about.title")} narrow>
      <h1>{t("about.title")}</h1>
      {about.data ? (
        <>
          <FromOperator policy={about.data.policy} />
          <Kept kept={about.data.kept} />
        </>
      ) : (
        <Pending of={about} />
      )}
      <LanguageSwitch />
    </Page>
  );
}

/** What a banned browser sees, in place of the page that it asked for. */
export function BannedPage() {
  const about = useFetched<About>("/api/about");
  return (
    <Page title={t("about.banned")} narrow>
      <h1>{t("about.banned")}</h1>
      <p>{t("about.banned_browser")}</p>
      <div class="row wrap even">
        <Button does={() => location.reload()}>{t("common.try_again")}</Button>
        <Link class="button" href="/me">
          {t("account.sign_in")}
        </Link>
      </div>
      {about.data ? <FromOperator policy={about.data.policy} /> : <Pending of={about} />}
      <Link href="/about">{t("about.kept")}</Link>
      <LanguageSwitch />
    </Page>
  );
}

function FromOperator({ policy }: { policy: Policy }) {
  const { contact, house_rules, account_for_public_tables: tables, account_for_chat: chat } = policy;
  return (
    <>
      <section class="panel stack">
        <h2>{t("about.contact")}</h2>
        {contact ? <Written text={contact} /> : <p class="quiet">{t("about.no_contact")}</p>}
        {!keptOut.value && <p class="quiet small">{t("about.how_to_report")}</p>}
      </section>
      {(house_rules || tables || chat) && (
        <section class="panel stack">
          <h2>{t("about.house_rules")}</h2>
          {house_rules && <Written text={house_rules} />}
          {(tables || chat) && <p>{t("about.account_needed", { tables, chat })}</p>}
        </section>
      )}
    </>
  );
}

function Written({ text }: { text: string }) {
  return (
    <p class="written" dir="auto">
      {withAddresses(text).map(({ text, href }) =>
        href ? (
          // biome-ignore lint/correctness/noRestrictedElements: it leads to another site
          <a key={text} href={href} target="_blank" rel="noopener noreferrer">
            {text}
          </a>
        ) : (
          text
        ),
      )}
    </p>
  );
}

function Kept({ kept }: Pick<About, "kept">) {
  return (
    <section class="panel stack">
      <h2>{t("about.kept")}</h2>
      {kept.map(({ title, text }) => (
        <div key={title} class="kept">
          <h3>{title}</h3>
          {text.split("\n").map((part) => (
            <p key={part} class="quiet">
              {part}
            </p>
          ))}
        </div>
      ))}
      {!keptOut.value && (
        <Link class="button" href="/me">
          {t("about.export_or_delete")}
        </Link>
      )}
    </section>
  );
}
