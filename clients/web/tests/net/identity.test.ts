import { beforeEach, expect, onTestFinished, test, vi } from "vitest";

const guest = (name: string) => ({ token: name, user: { id: name, name, bot: false, username: null } });

/** The server behind `fetch`. It knows the tokens in `known`. */
let server: { known: string[]; banned?: string; asked: RequestInit[]; made: number };

async function answer(path: string, asked: RequestInit): Promise<Response> {
  server.asked.push(asked);
  const token = new Headers(asked.headers).get("Authorization")?.replace("Bearer ", "") ?? "";
  if (path === "/api/guests") return Response.json(guest(`guest ${++server.made}`));
  if (path === "/token-cookie") return Response.json(null);
  if (token === server.banned) {
    return Response.json({ error: { code: "forbidden", id: "refusal.banned_from_server" } }, { status: 403 });
  }
  if (path === "/api/sessions" || server.known.includes(token)) return Response.json(guest(token));
  return Response.json({ error: { code: "forbidden", message: "No." } }, { status: 401 });
}

beforeEach(() => {
  server = { known: [], asked: [], made: 0 };
  vi.stubGlobal("addEventListener", () => undefined);
  vi.stubGlobal("fetch", answer);
  onTestFinished(() => void vi.unstubAllGlobals());
});

function openPage(address = "http://localhost") {
  vi.resetModules();
  vi.stubGlobal("location", new URL(address));
  return import("../../src/net/identity");
}

/** Load the page at a server that rejects its token, and give the token that it goes on with. */
async function afterRejection(): Promise<string> {
  const { dropIdentity, ensureIdentity, identity } = await openPage();
  dropIdentity(identity.value?.token);
  return (await ensureIdentity()).token;
}

test("a guest comes back with their server, however many wrong ones came between", async () => {
  const { token } = await (await openPage()).ensureIdentity();
  for (let wrong = 2; wrong < 30; wrong++) expect(await afterRejection()).toBe(`guest ${wrong}`);
  server.known = [token];
  expect(await afterRejection()).toBe(token);
  expect(JSON.parse(localStorage.getItem("fivehundred.set-aside") ?? "").value).toHaveLength(20);
});

test("a banned account gets no guest, though its browser keeps no cookie, and is back once the ban is lifted", async () => {
  const { dropIdentity, ensureIdentity, identity, keptOut } = await openPage();
  identity.value = { token: "rex", user: { ...guest("Rex").user, username: "Rex" } };
  server.banned = "rex";
  dropIdentity("rex", true);
  await expect(ensureIdentity()).rejects.toMatchObject({ code: "forbidden" });
  expect([keptOut.value, server.made]).toEqual(["banned", 0]);
  server = { ...server, banned: undefined, known: ["rex"] };
  expect((await ensureIdentity()).token).toBe("rex");
  expect(keptOut.value).toBeUndefined();
});

test("nothing is kept of a guest who is deleted", async () => {
  const { dropIdentity, ensureIdentity, forgetIdentity } = await openPage();
  const { token } = await ensureIdentity();
  dropIdentity(token); // The socket may hear first.
  forgetIdentity(token);
  expect(localStorage.getItem("fivehundred.set-aside")).not.toContain(token);
});

test.each([
  "cards.example",
  "203.0.113.7",
  "172.32.0.1",
  "100.128.0.1",
  "[2001:db8::7]",
  "[fd::7]",
  "[::ffff:203.0.113.7]",
  "10.0.0.1.example",
  "nas.local.example",
  "example.",
])("no password goes to http://%s", async (host) => {
  const { api, ensureIdentity, signIn } = await openPage(`http://${host}`);
  await ensureIdentity();
  server.asked = [];
  await expect(signIn("Ada", "a password")).rejects.toMatchObject({ code: "insecure" });
  for (const route of ["POST /api/me/account", "POST /api/me/password", "DELETE /api/me"])
    await expect(api(route, { password: "a password" })).rejects.toMatchObject({ code: "insecure" });
  expect(server.asked).toEqual([]);
});

test.each([
  "https://cards.example",
  ...["localhost", "127.0.0.1", "[::1]", "10.1.2.3", "172.16.0.1", "192.168.1.9", "169.254.1.1", "100.64.0.9"]
    .concat(["[fd00::9]", "[fe80::9]", "nas", "NAS.local.", "nas.home.arpa"])
    .map((host) => `http://${host}:8500`),
])("a password goes to %s, and no further", async (address) => {
  await (await openPage(address)).signIn("Ada", "a password");
  expect(server.asked.map((asked) => asked.redirect)).toEqual(["error"]);
});
