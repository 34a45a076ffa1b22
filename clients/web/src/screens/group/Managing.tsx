/** A group's rules and settings, and who belongs to it. Only its owner is offered the changes. */

import { useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { CallLinkForm } from "../../components/CallLink";
import { LanguageSwitch } from "../../components/LanguageSwitch";
import { Rulebook } from "../../components/Rulebook";
import { SecondDevice } from "../../components/SecondDevice";
import { SettingsDialog } from "../../components/SettingsDialog";
import { byName, memberOf } from "../../logic/groups";
import { shownName } from "../../logic/names";
import { rulesInWords } from "../../logic/narration";
import { playersIn } from "../../logic/settings";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Name } from "../../ui/Name";
import type { Commands, Group } from "../../wire";
import { t } from "../../words";
import { MemberFace } from "./Frame";
import { GroupNameField } from "./NewGroupPage";

const isOwnerOf = ({ owner }: Group) => owner === me.value?.id;

const configure = ({ id }: Group, settings: Omit<Commands["group.configure"], "group">) =>
  send("group.configure", { ...settings, group: id });

export function GroupSettings({ group }: { group: Group }) {
  const [open, setOpen] = useState<"rules" | "settings" | "call">();
  const close = () => setOpen(undefined);
  const { settings } = group;
  const link = group.call_link ?? undefined;
  return (
    <section class="panel stack">
      <h2>{t("group.how_we_play")}</h2>
      <p>{[t("lobby.players", { count: playersIn(settings.rules) }), ...settings.summary].join(" · ")}</p>
      {settings.changes.length > 0 && <p>{rulesInWords(settings.changes)}</p>}
      <div class="row wrap even">
        <Button does={() => setOpen("rules")}>{t("common.rules")}</Button>
        {isOwnerOf(group) && (
          <>
            <Button does={() => setOpen("settings")}>{t("common.settings")}</Button>
            <Button does={() => setOpen("call")}>{t("call.set", { has: Boolean(link) })}</Button>
          </>
        )}
      </div>
      {open === "rules" && (
        <Dialog title={t("common.rules")} onClose={close}>
          <Rulebook rules={settings.rules} />
        </Dialog>
      )}
      {open === "settings" && (
        <SettingsDialog
          current={settings}
          ofGroup
          onClose={close}
          onSave={(chosen) => configure(group, chosen)}
        />
      )}
      {open === "call" && (
        <Dialog title={t("setting.call_link")} onClose={close}>
          <CallLinkForm link={link} save={(call_link) => configure(group, { call_link }).then(close)} />
        </Dialog>
      )}
    </section>
  );
}

export function Membership({ group }: { group: Group }) {
  const [open, setOpen] = useState<"members" | "name" | "link" | "leave">();
  const close = () => setOpen(undefined);
  const { id, name, members } = group;
  const isOwner = isOwnerOf(group);
  const owner = shownName(memberOf(group, group.owner)?.name ?? "");
  const replaceLink = async () => {
    const replaced = await send("group.replace_link", { group: id, key: randomHex() });
    tell(t("group.link_replaced"));
    go(`/f/${replaced.group}`, { replace: true });
  };
  const leave = async () => {
    await send("group.leave", { group: id });
    tell(t("group.farewell", { name }));
    go("/", { replace: true });
  };
  return (
    <section class="panel stack">
      <h2>{t("group.this_group")}</h2>
      <p>{t("group.owned_by", { yours: isOwner, name: owner })}</p>
      <div class="row wrap even">
        <Button does={() => setOpen("members")}>{t("group.members", { count: members.length })}</Button>
        {isOwner && <Button does={() => setOpen("name")}>{t("group.rename")}</Button>}
        {isOwner && <Button does={() => setOpen("link")}>{t("group.replace_link")}</Button>}
        <Button does={() => setOpen("leave")}>{t("group.leave")}</Button>
      </div>
      {!me.value?.username && (
        <>
          <p>{t("group.only_this_browser")}</p>
          <SecondDevice />
        </>
      )}
      <LanguageSwitch />
      {open === "members" && <Members group={group} onClose={close} />}
      {open === "name" && (
        <Dialog title={t("group.rename")} onClose={close}>
          <Form
            verb={t("common.save")}
            does={(typed) => configure(group, { name: typed("group") }).then(close)}
          >
            <GroupNameField name={name} />
          </Form>
        </Dialog>
      )}
      {open === "link" && (
        <ConfirmDialog
          title={t("group.replace_question")}
          verb={t("group.replace_link")}
          does={replaceLink}
          onClose={close}
        >
          {t("group.replace_caution")}
        </ConfirmDialog>
      )}
      {open === "leave" && (
        <ConfirmDialog
          title={t("group.leave_question", { name })}
          verb={t("group.leave")}
          does={leave}
          onClose={close}
        >
          {t("group.leave_caution", { who: members.length === 1 ? "last" : isOwner ? "owner" : "member" })}
        </ConfirmDialog>
      )}
    </section>
  );
}

type Asked = { command: "group.remove" | "group.hand_over"; user: string; name: string };

function Members({ group, onClose }: { group: Group; onClose: () => void }) {
  const [asked, ask] = useState<Asked>();
  const act = (command: Asked["command"] | "group.readmit", user: string) =>
    send(command, { group: group.id, user });
  if (asked) {
    const values = { name: asked.name, remove: asked.command === "group.remove" };
    return (
      <ConfirmDialog
        title={t(values.remove ? "table.remove_title" : "group.hand_over_question", values)}
        verb={t(values.remove ? "table.remove" : "group.hand_over")}
        does={() => act(asked.command, asked.user)}
        onClose={() => ask(undefined)}
      >
        {t(values.remove ? "group.remove_caution" : "group.hand_over_caution", values)}
      </ConfirmDialog>
    );
  }
  return (
    <Dialog title={t("group.members", { count: group.members.length })} onClose={onClose}>
      <ul class="group-members">
        {byName(group.members).map((member) => {
          const about = { user: member.id, name: shownName(member.name) };
          return (
            <li key={member.id} class="row wrap">
              <MemberFace {...{ group, member }} />
              <b class="grow">
                <Name of={member} />
              </b>
              {member.id === group.owner && <span class="tag">{t("group.owner")}</span>}
              {isOwnerOf(group) && member.id !== group.owner && (
                <fieldset class="row wrap even" aria-label={about.name}>
                  <Button does={() => ask({ command: "group.hand_over", ...about })}>
                    {t("group.hand_over")}
                  </Button>
                  <Button does={() => ask({ command: "group.remove", ...about })}>{t("table.remove")}</Button>
                </fieldset>
              )}
            </li>
          );
        })}
        {group.removed.map(({ id, name }) => (
          <li key={id} class="row wrap">
            <span class="grow quiet">{t("group.removed", { name: shownName(name) })}</span>
            <Button does={() => act("group.readmit", id).then(() => tell(t("group.readmitted", { name })))}>
              {t("group.readmit")}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
