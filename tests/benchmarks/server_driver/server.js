// The server under test: its port, and the processes whose CPU and memory count. Linux only (/proc).
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { Connection } = require('./connection');
const { Table } = require('./table');

const TICK_US = 1e6 / Number(execFileSync('getconf', ['CLK_TCK']));
const read = (pid, name) => fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function withDescendants(pid) {
  const threads = fs.readdirSync(`/proc/${pid}/task`);
  const children = threads.flatMap((thread) => read(pid, `task/${thread}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.flatMap(withDescendants)];
}

// Its own time and that of the children that it has reaped.
const ticks = (pid) => sum(read(pid, 'stat').split(') ')[1].split(' ').slice(11, 15).map(Number));
const residentKb = (pid) => Number(/VmRSS:\s+(\d+)/.exec(read(pid, 'status'))?.[1] ?? 0);

class Server {
  // `roots` names each process that counts, with its descendants: { virage: 123, redis: 456 }.
  constructor({ port, roots }) {
    Object.assign(this, { port, roots });
  }

  total(measure, names = Object.keys(this.roots)) {
    return sum(names.filter((name) => this.roots[name]).flatMap((name) => withDescendants(this.roots[name])).map(measure));
  }

  cpuUs(names) {
    return this.total(ticks, names) * TICK_US;
  }

  rssMb(names) {
    return Math.round(this.total(residentKb, names) / 1024);
  }

  // Whoever started it has yet to reap it, so it ends as a zombie.
  async secondsToStop() {
    const began = performance.now();
    process.kill(this.roots.virage, 'SIGTERM');
    while (!read(this.roots.virage, 'stat').includes(') Z ')) await sleep(10);
    return Number(((performance.now() - began) / 1000).toFixed(2));
  }

  async metric(name) {
    const text = await (await fetch(`http://127.0.0.1:${this.port}/metrics`)).text();
    return Number(new RegExp(`^${name} (.+)`, 'm').exec(text)[1]);
  }

  // Calls `work(item, line)` for each item, on `width` connections at once.
  async inLanes(items, width, work) {
    const queue = items[Symbol.iterator]();
    const lane = async () => {
      const line = new Connection(this.port);
      for (const item of queue) await work(item, line);
      line.close();
    };
    await Promise.all(Array.from({ length: width }, lane));
  }

  async openTables(count, delivery, seats = 4) {
    const tables = [];
    await this.inLanes(Array(count), 4, async (_, line) => {
      const table = await Table.open(this.port, line, seats);
      await table.watch(delivery);
      tables.push(table);
    });
    return tables;
  }
}

module.exports = { Server };
