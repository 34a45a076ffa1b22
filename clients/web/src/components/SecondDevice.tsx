/** The one-time link by which a guest takes their place to another device. `DevicePage` is its other end. */

import { useState } from "preact/hooks";
import { api } from "../net/identity";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import type { DeviceLink } from "../wire";
import { t } from "../words";
import { Invite } from "./Invite";

export function SecondDevice() {
  const [link, setLink] = useState<DeviceLink>();
  const make = async () => setLink(await api<DeviceLink>("POST /api/me/device-link"));
  return (
    <>
      <Button aria-haspopup="dialog" does={make}>
        {t("device.add")}
      </Button>
      {link && (
        <Dialog title={t("device.title")} onClose={() => setLink(undefined)}>
          <p>{t("device.how")}</p>
          <Invite path={`/d#${link.code}`} about={t("device.caution")} showsQr isPersonal />
        </Dialog>
      )}
    </>
  );
}
