// Our side of the speed benchmark, in the shape of ../peer/drive.js. Takes its settings as JSON, prints one JSON line.
// One move is in flight at each table. Seating is outside the measured window, as it is for the peer.
const { setTimeout: sleep } = require('node:timers/promises');
const { Server } = require('./server');

const { matches, moves: movesEach, delivery, ...target } = JSON.parse(process.argv[2]);
const server = new Server(target);

const tally = () => ({ moves: 0, cpuUs: 0, redisUs: 0, seconds: 0, bytes: 0, latencies: [] });

// Plays every table at once while `more(table)`, and adds the cost to `totals`.
async function play(tables, more, totals, settle = async () => {}) {
  const connections = tables.flatMap((table) => table.seats.map((seat) => seat.connection));
  const gauges = () => ({
    cpuUs: server.cpuUs(),
    redisUs: server.cpuUs(['redis']),
    bytes: connections.reduce((sum, connection) => sum + connection.bytesRead, 0),
  });
  await sleep(200);
  const [before, began] = [gauges(), performance.now()];
  await server.inLanes(tables, tables.length, async (table, line) => {
    for (; more(table); totals.moves++) await table.move(line, totals.latencies);
    totals.bytes += line.bytesRead;
  });
  await settle();
  totals.seconds += (performance.now() - began) / 1000;
  for (const [name, after] of Object.entries(gauges())) totals[name] += after - before[name];
  tables.forEach((table) => table.close());
}

function figures({ moves, cpuUs, redisUs, seconds, bytes, latencies }) {
  latencies.sort((a, b) => a - b);
  const quantile = (q) => Number(latencies[Math.floor(q * (latencies.length - 1))].toFixed(2));
  return {
    moves,
    server_cpu_us_per_move: Math.round(cpuUs / moves),
    of_which_redis: Math.round(redisUs / moves),
    moves_per_s: Math.round(moves / seconds),
    p50_ms: quantile(0.5),
    p99_ms: quantile(0.99),
    bytes_down_per_move: Math.round(bytes / moves),
    rss_mb: server.rssMb(),
  };
}

async function main() {
  const idle = server.rssMb();
  await play(await server.openTables(50, delivery), (table) => table.made < 60 && !table.nearlyOver, tally());

  // A race is shorter than the peer's endless game, so waves of races make up the same number of moves.
  const [totals, waves] = [tally(), []];
  while (totals.moves < matches * movesEach) {
    waves.push(await server.openTables(matches, delivery));
    await play(waves.at(-1), (table) => !table.nearlyOver, totals);
  }
  const inPlay = figures(totals);

  // The same races go on to their end, and the window stays open until history has them all.
  let ended = 0;
  for (const tables of waves) {
    await Promise.all(tables.map((table) => table.watch(delivery)));
    ended += tables.length;
    await play(tables, (table) => !table.over, totals, async () => {
      while ((await server.metric('virage_matches_archived_total')) < ended) await sleep(100);
    });
  }
  console.log(JSON.stringify({ in_play: { ...inPlay, rss_idle_mb: idle }, with_archiving: figures(totals) }));
}

main().then(() => process.exit(0));
