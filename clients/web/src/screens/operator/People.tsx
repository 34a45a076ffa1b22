import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";
import { Pending } from "../../ui/Page";
import type { Everyone, FoundUsers, Person } from "../../wire";
import { t } from "../../words";
import { useAnswer } from "./orders";
import { Standing, showPerson, since } from "./PersonDialog";
import { Panel, Rows } from "./parts";

export function People() {
  return (
    <div class="columns">
      <div class="stack">
        <Search />
        <Panel title={t("operator.marked")}>
          <Users name="" none={t("operator.nobody")} />
        </Panel>
      </div>
      <Connected />
    </div>
  );
}

function Search() {
  const [name, setName] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    setName(`${new FormData(event.currentTarget as HTMLFormElement).get("name")}`.trim());
  };
  return (
    <Panel title={t("operator.find_someone")}>
      <form class="row" onSubmit={submit}>
        <input
          type="search"
          name="name"
          aria-label={t("operator.name_or_id")}
          placeholder={t("operator.name_or_id")}
          maxLength={60}
          autocomplete="off"
        />
        <button type="submit">{t("operator.find")}</button>
      </form>
      <div class="stack found" role="status">
        {name && <Users key={name} name={name} none={t("operator.nobody_called", { name })} />}
      </div>
    </Panel>
  );
}

function Users({ name, none }: { name: string; none: string }) {
  const found = useAnswer<FoundUsers>(name ? `/users?name=${encodeURIComponent(name)}` : "/users");
  if (!found.data) return <Pending of={found} />;
  return (
    <Rows
      of={found.data.users}
      none={none}
      draw={(status) => (
        <PersonRow key={status.user.id} user={status.user} about={since(status)}>
          <Standing of={status} />
        </PersonRow>
      )}
    />
  );
}

function Connected() {
  const everyone = useAnswer<Everyone>("/people", true);
  const people = [...(everyone.data?.people ?? [])].sort(
    (one, other) => Number(!one.tables.length) - Number(!other.tables.length),
  );
  return (
    <Panel title={t("operator.connected")}>
      {everyone.data ? (
        <Rows
          of={people}
          none={t("operator.nobody")}
          draw={({ user, tables, connections }) => (
            <PersonRow
              key={user.id}
              user={user}
              about={t("operator.where", { tables: tables.length, connections, program: user.bot })}
            />
          )}
        />
      ) : (
        <Pending of={everyone} />
      )}
    </Panel>
  );
}

function PersonRow({
  user,
  about,
  children,
}: {
  user: Person;
  about: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <li>
      <button type="button" class="flat person-row" onClick={() => showPerson(user)}>
        <span class="grow">
          <Name of={user} /> {children} <small class="quiet">{about}</small>
        </span>
        <Icon name="forward" />
      </button>
    </li>
  );
}
