// The load generator. It takes orders as lines of JSON, and answers each with one.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { traffic } from "./socket.js";
import { amongBots, KINDS, signIn } from "./tables.js";

const AT_ONCE = 25;
const groups = new Map();
const unstarted = [];
let crowd = [];
/** What goes on in the background until `rest`. */
let busy = { stop: true, work: [], latencies: [] };

class Table {
  moves = 0;
  hands = 0;
  games = 0;
  unheard = 0;

  offer(next) {
    this.next = next;
    this.#settle();
  }

  heard() {
    if (--this.unheard) return;
    this.moves++;
    this.latencies.push(performance.now() - this.sentAt);
    this.#settle();
  }

  /** Makes a move, and resolves once all four have heard of it and the next can be made. */
  async move(latencies) {
    await this.ready();
    const { next } = this;
    Object.assign(this, { next: undefined, unheard: 4, latencies, sentAt: performance.now() });
    next();
    await this.ready();
  }

  ready() {
    return this.next && !this.unheard ? undefined : new Promise((done) => (this.wake = done));
  }

  #settle() {
    if (this.next && !this.unheard) this.wake?.();
  }
}

async function inBatches(items, work) {
  const pending = items[Symbol.iterator]();
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const item of pending) await work(item);
    }),
  );
}

async function measured(tables, play) {
  const [latencies, started, bytes] = [[], performance.now(), traffic.bytes];
  await play(latencies);
  latencies.sort((a, b) => a - b);
  const quantile = (share) => latencies[Math.floor(share * latencies.length)];
  return {
    moves: latencies.length,
    seconds: (performance.now() - started) / 1000,
    median_ms: quantile(0.5),
    p99_ms: quantile(0.99),
    bytes: traffic.bytes - bytes,
    games: tables.reduce((sum, table) => sum + table.games, 0),
  };
}

const orders = {
  async seat({ group, kind, count, ...options }) {
    const tables = Array.from({ length: count }, () => new Table());
    groups.set(group, tables);
    await inBatches(tables, (table) => KINDS[kind](table, options).then(() => table.ready()));
    return { table: tables[0].id };
  },

  /** Each table moves a different number of times, so that they are not all at one point of a game. */
  async stagger({ group, most }) {
    const tables = groups.get(group);
    await Promise.all(
      tables.map(async (table, index) => {
        for (let move = 0; move < (most * index) / tables.length; move++) await table.move([]);
      }),
    );
  },

  async moves({ group, count }) {
    await inBatches(groups.get(group), async (table) => {
      for (let move = 0; move < count; move++) await table.move([]);
    });
  },

  /** Every table makes the last move of its game. */
  async finish({ group }) {
    await Promise.all(groups.get(group).map((table) => table.next()));
  },

  hands({ group, until }) {
    const play = async (table, latencies) => {
      while (table.hands < until) await table.move(latencies);
    };
    const tables = groups.get(group);
    return measured(tables, (latencies) => Promise.all(tables.map((table) => play(table, latencies))));
  },

  saturate({ group, seconds }) {
    const [tables, end] = [groups.get(group), performance.now() + seconds * 1000];
    const play = async (table, latencies) => {
      while (performance.now() < end) await table.move(latencies);
    };
    return measured(tables, (latencies) => Promise.all(tables.map((table) => play(table, latencies))));
  },

  /** Moves fall at random times, each at the table that has waited longest. */
  pace({ group, seconds, rate }) {
    const idle = groups.get(group);
    return measured([...idle], async (latencies) => {
      const moving = [];
      for (let due = performance.now(), end = due + seconds * 1000; due < end; ) {
        if (due > performance.now() || !idle.length) {
          await sleep(1);
          continue;
        }
        const table = idle.shift();
        moving.push(table.move(latencies).then(() => idle.push(table)));
        due -= (Math.log(1 - Math.random()) * 1000) / rate;
      }
      await Promise.all(moving);
    });
  },

  /** Tables of one person and three bots, at the normal pace. */
  async sit_with_bots({ url, tokens, level }) {
    const took = (ms) => busy.stop || busy.latencies.push(ms);
    await inBatches(tokens, async (token) => unstarted.push(await amongBots(url, token, level, took)));
  },

  async start_with_bots({ count }) {
    await inBatches(unstarted.splice(0, count), (start) => start());
  },

  /** Each of the first `count` of the crowd sends these commands over and over, one every `ms`. */
  repeat({ commands, count, ms }) {
    const own = (busy = { stop: false, latencies: [], moves: traffic.moves });
    own.work = crowd.slice(0, count).map(async (line) => {
      await sleep(Math.random() * ms);
      for (let step = 0; !own.stop; step++) {
        const sentAt = performance.now();
        await line.call(...commands[step % commands.length]);
        own.latencies.push(performance.now() - sentAt);
        await sleep(Math.max(0, sentAt + ms - performance.now()));
      }
    });
  },

  async rest() {
    busy.stop = true;
    await Promise.all(busy.work);
    const sorted = busy.latencies.sort((a, b) => a - b);
    const at = (share) => sorted[Math.floor(share * (sorted.length - 1))];
    return { count: sorted.length, moves: traffic.moves - busy.moves, median_ms: at(0.5), p99_ms: at(0.99), longest_ms: at(1) };
  },

  /** The whole crowd sends a command at the same moment. */
  async rush({ command, fields }) {
    const started = performance.now();
    const answers = await Promise.all(crowd.map((line) => line.ask(command, fields)));
    return { refused: answers.filter(({ ok }) => !ok).length, seconds: (performance.now() - started) / 1000 };
  },

  async gather({ url, tokens }) {
    for (const line of crowd) line.close();
    crowd = [];
    await inBatches(tokens, async (token) => crowd.push(await signIn(url, token)));
  },

  /** The first `count` of the crowd send a command. Gives one of the answers, and all the bytes so far. */
  async all({ command, fields, count = crowd.length }) {
    let answer;
    await inBatches(crowd.slice(0, count), async (line) => (answer = await line.call(command, fields)));
    return { answer, bytes: traffic.bytes };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { order, ...details } = JSON.parse(line);
  console.log(JSON.stringify((await orders[order](details)) ?? {}));
}
process.exit();
