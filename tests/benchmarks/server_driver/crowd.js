// Many clients and many matches. Takes a scenario's name and its settings as JSON, and prints one JSON line.
const { setTimeout: sleep } = require('node:timers/promises');
const { Server } = require('./server');

const IN_FLIGHT = 50;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

// Every client is a different player, seated at a match in progress.
async function waiting({ clients, delivery, ...target }) {
  const server = new Server(target);
  const idle = server.rssMb(['virage']);
  const tables = await server.openTables(clients / 4, delivery);
  const before = server.cpuUs(['virage']);
  await sleep(30_000); // three heartbeats for each socket or stream, and one renewal for each poll
  const figures = {
    waiting_clients: await server.metric('virage_waiting_clients'),
    percent_of_a_core_while_waiting: Math.round((server.cpuUs(['virage']) - before) / 300_000),
  };
  const latencies = [];
  await server.inLanes(tables, IN_FLIGHT, (table, line) => table.move(line, latencies));
  const woken = latencies.length + tables.length;
  const memory = { rss_idle_mb: idle, rss_mb: server.rssMb(['virage']), redis_rss_mb: server.rssMb(['redis']) };
  await sleep(5000); // until every long-poll waits again
  tables.forEach((table) => table.stopListening());
  return { ...figures, woken, ...memory, seconds_to_stop: await server.secondsToStop() };
}

// Each server has its own number of matches, with three seats each so that their sockets fit in 20,000 open files.
// They take turns at the same number of moves, spread evenly over all their matches.
async function flat({ sides, rounds, moves }) {
  for (const side of sides) {
    side.server = new Server(side);
    side.tables = await side.server.openTables(side.matches, 'sockets', 3);
    side.costs = [];
  }
  for (let round = 0; round <= rounds; round++) {
    for (const { server, tables, costs } of sides) {
      const before = server.cpuUs();
      for (let left = moves; left > 0; left -= tables.length) {
        const next = tables.splice(0, left);
        await server.inLanes(next, IN_FLIGHT, (table, line) => table.move(line, []));
        tables.push(...next);
      }
      if (round > 0) costs.push((server.cpuUs() - before) / moves);
    }
  }
  const [few, many] = sides;
  return {
    sides: sides.map(({ matches, costs, server }) => (
      { matches, server_cpu_us_per_move: Math.round(median(costs)), rss_mb: server.rssMb() })),
    ratio: Number(median(many.costs.map((cost, round) => cost / few.costs[round])).toFixed(2)),
  };
}

({ waiting, flat })[process.argv[2]](JSON.parse(process.argv[3])).then((figures) => {
  console.log(JSON.stringify(figures));
  process.exit(0);
});
