/** Where a guest's one-time link opens, on the device that is to be theirs too. */

import { useEffect, useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { go } from "../../browser/router";
import { Portrait } from "../../components/Face";
import { LanguageSwitch } from "../../components/LanguageSwitch";
import { shownName } from "../../logic/names";
import { checkDeviceLink, followDeviceLink } from "../../net/identity";
import { Button } from "../../ui/controls";
import { useLoaded } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { DeviceOffer } from "../../wire";
import { t } from "../../words";
import "./device.css";

// A link in a message picks up the punctuation that follows it.
const codeInAddress = () => /[\w-]+/.exec(location.hash)?.[0] ?? "";

export function DevicePage() {
  const [code, setCode] = useState(codeInAddress);
  useEffect(() => {
    const read = () => setCode(codeInAddress());
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  const offer = useLoaded(code, () => (code ? checkDeviceLink(code) : undefined));
  return (
    <Page title={t("device.title")} narrow>
      {offer.data ? (
        <Offer code={code} {...offer.data} />
      ) : (
        <>
          <h1>{t("device.title")}</h1>
          {code ? <Pending of={offer} /> : <p role="alert">{t("device.cut_short")}</p>}
          {(!code || (offer.error && !offer.retry)) && <p class="quiet">{t("device.make_another")}</p>}
        </>
      )}
      <LanguageSwitch />
    </Page>
  );
}

function Offer({ code, user, own }: DeviceOffer & { code: string }) {
  const names = { name: shownName(user.name), own: shownName(own?.name ?? "") };
  const follow = async (merge?: boolean) => {
    await followDeviceLink(code, merge);
    tell(t("device.done", names));
    go("/", { replace: true });
  };
  const isSame = own?.id === user.id;
  return (
    <div class="device-offer panel stack">
      <Portrait name={user.name} />
      <h1>{t(isSame ? "device.already" : "device.question", names)}</h1>
      <p>{t(isSame ? "device.open_elsewhere" : "device.about")}</p>
      {!own && (
        <Button class="main big" does={follow}>
          {t("device.yes", names)}
        </Button>
      )}
      {own?.username && (
        <Button class="described main" does={follow}>
          {t("device.yes", names)} <span class="small">{t("device.signs_out", names)}</span>
        </Button>
      )}
      {own && !own.username && !isSame && (
        <>
          <p>
            <b>{t("device.is_that_you", names)}</b>
          </p>
          <Button class="described" does={() => follow(true)}>
            {t("device.merge")} <span class="quiet small">{t("device.merge_about", names)}</span>
          </Button>
          <Button class="described danger" does={() => follow(false)}>
            {t("device.replace")} <span class="quiet small">{t("device.replace_about", names)}</span>
          </Button>
        </>
      )}
      <Link class="button" href="/">
        {t(isSame ? "lobby.to_the_lobby" : "common.cancel")}
      </Link>
    </div>
  );
}
