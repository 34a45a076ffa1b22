import { useEffect, useMemo } from "preact/hooks";
import { tell } from "../../browser/notices";
import { go } from "../../browser/router";
import { LanguageSwitch } from "../../components/LanguageSwitch";
import { NameForm } from "../../components/NameDialog";
import { isRefusal } from "../../net/http";
import { isNamed, me } from "../../net/identity";
import { connection } from "../../net/socket";
import { WatchedGroup } from "../../net/watchedGroup";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Pending } from "../../ui/Page";
import { rich, t } from "../../words";
import { Cloth, GroupFrame, YourGroups } from "./Frame";
import { Home } from "./Home";

export function GroupPage({ id }: { id: string }) {
  const watched = useMemo(() => new WatchedGroup(connection, id), [id]);
  useEffect(() => watched.open(), [watched]);
  const standing = watched.standing.value;
  useEffect(() => {
    if (standing?.is !== "moved") return;
    tell(t("group.link_replaced"));
    go(`/f/${standing.to}`, { replace: true });
  }, [standing]);

  if (standing?.is === "member") return <Home group={standing.group} />;
  if (standing?.is === "newcomer") return <Welcome name={standing.name} join={() => watched.join()} />;
  if (standing?.is === "out") return <KeptOut title={t("group.not_in")} why={standing.message} />;
  const refusal = standing?.is === "refused" ? standing.refusal : undefined;
  if (isRefusal(refusal, "not_found"))
    return <KeptOut title={t("group.dead_link")} why={t("group.dead_link_about")} />;
  if (refusal?.code === "forbidden") return <KeptOut title={t("group.not_in")} why={refusal.message} />;
  return (
    <GroupFrame title="">
      <Pending of={{ error: refusal?.message, retry: () => watched.watch() }} />
    </GroupFrame>
  );
}

function Welcome({ name, join }: { name: string; join: () => Promise<void> }) {
  const user = me.value;
  return (
    <GroupFrame title={name} narrow>
      <Cloth name={name}>
        <p>{t("group.welcome")}</p>
      </Cloth>
      {user && isNamed.value ? (
        <Button class="main leading" does={join}>
          {t("group.join_as", user)}
        </Button>
      ) : (
        <NameForm verb={t("group.join")} next={join} />
      )}
      {!user?.username && (
        <details>
          <summary>{t("group.already_in")}</summary>
          <p>
            {rich("group.already_in_about", { sign_in: <Link href="/me">{t("account.sign_in_link")}</Link> })}
          </p>
        </details>
      )}
      <LanguageSwitch />
    </GroupFrame>
  );
}

/** A member who has only the old link finds their group here. */
function KeptOut({ title, why }: { title: string; why: string }) {
  return (
    <GroupFrame title={title} narrow>
      <h1>{title}</h1>
      <p role="alert">{why}</p>
      <YourGroups />
      <div class="row">
        <Link class="button" href="/">
          {t("lobby.to_the_lobby")}
        </Link>
      </div>
    </GroupFrame>
  );
}
