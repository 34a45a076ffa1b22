import { useMemo } from "preact/hooks";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { NameField } from "../../components/NameDialog";
import { api, giveName, isNamed } from "../../net/identity";
import { Field, Form } from "../../ui/controls";
import type { MadeGroup } from "../../wire";
import { t } from "../../words";
import { Cloth, GroupFrame, YourGroups } from "./Frame";

export function NewGroupPage() {
  // One key for every try, so that an answer which is lost makes no second group.
  const key = useMemo(randomHex, []);
  const make = async (typed: (field: string) => string) => {
    if (!isNamed.value) await giveName(typed("name"));
    const { group } = await api<MadeGroup>("POST /api/groups", { name: typed("group"), key });
    go(`/f/${group}`, { replace: true });
  };
  return (
    <GroupFrame title={t("group.make")} narrow>
      <YourGroups />
      <Cloth name={t("group.make")}>
        <p>{t("group.about")}</p>
      </Cloth>
      <Form verb={t("group.make_it")} does={make}>
        <GroupNameField />
        {!isNamed.value && <NameField />}
      </Form>
    </GroupFrame>
  );
}

export function GroupNameField({ name }: { name?: string }) {
  return (
    <Field
      label={t("group.name")}
      name="group"
      required
      maxLength={40}
      autocomplete="off"
      placeholder={t("group.name_example")}
      defaultValue={name}
      data-first
    />
  );
}
