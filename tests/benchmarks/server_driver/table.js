// A match of Mille Bornes, with a client watching from each seat.
const { Connection } = require('./connection');
const { MatchSocket } = require('./socket');

// Playing the hands out makes a race's end foreseeable: see `nearlyOver`.
const RACE = { game: 'mille-bornes', options: { play_out: true } };

class Table {
  static async open(port, line, seats) {
    const tokens = [];
    for (let seat = 0; seat < seats; seat++) {
      tokens.push((await line.json('POST', '/players', null, { name: `p${seat}` })).token);
    }
    let match = await line.json('POST', '/matches', tokens[0], { ...RACE, seats });
    for (const token of tokens.slice(1)) {
      match = await line.json('POST', `/matches/${match.id}/join`, token, { code: match.invite_code });
    }
    return Object.assign(new Table(), { port, path: `/matches/${match.id}`, tokens, made: 0 });
  }

  // `delivery` is "sockets", "streams" or "polls". Resolves once every seat has the match.
  watch(delivery) {
    this.delivery = delivery;
    this.seats = this.tokens.map((token) => ({ token }));
    const everyone = this.everySeat(() => {});
    for (const seat of this.seats) {
      const arrived = (match) => {
        if (seat.match?.version === match.version) return; // a wait ran out
        seat.match = match;
        this.onArrival(seat);
      };
      seat.connection = delivery === 'sockets'
        ? new MatchSocket(this.port, this.path, seat.token, arrived)
        : new Connection(this.port);
      if (delivery === 'streams') seat.connection.stream(`${this.path}/stream`, seat.token, arrived);
      if (delivery === 'polls') this.poll(seat, arrived);
    }
    return everyone;
  }

  async poll(seat, arrived) {
    for (let query = ''; seat.match?.status !== 'finished'; query = `?after=${seat.match.version}&wait=30`) {
      arrived(await seat.connection.json('GET', this.path + query, seat.token));
    }
  }

  everySeat(onArrival) {
    return new Promise((resolve) => {
      let seen = 0;
      this.onArrival = (seat) => {
        onArrival(seat);
        if (++seen === this.seats.length) resolve();
      };
    });
  }

  get over() {
    return this.seats[0].match.status === 'finished';
  }

  // Whether the next move could end the race.
  get nearlyOver() {
    const { shoe, players } = this.seats[0].match.view;
    return shoe === 0 || players.some((player) => player.distance >= 800);
  }

  // Resolves once the mover has its answer and every seat has seen the move.
  // The move goes over the mover's socket, or where seats have none, over the HTTP connection `line`.
  move(line, latencies) {
    const mover = this.seats[this.seats[0].match.to_act];
    const { version, legal_moves: legal } = mover.match;
    const plays = legal.filter((move) => move.type !== 'discard');
    const choices = plays.length ? plays : legal;
    const sentAt = performance.now();
    const delivered = this.everySeat((seat) => {
      if (seat.match.version !== version + 1) throw new Error('a move was not applied');
      if (seat !== mover) latencies.push(performance.now() - sentAt);
    });
    const move = choices[this.made++ % choices.length];
    const answered = this.delivery === 'sockets'
      ? mover.connection.move(version, move)
      : line.request('POST', `${this.path}/moves`, mover.token, { version, move });
    return Promise.all([delivered, answered]);
  }

  // The connections stay open.
  stopListening() {
    this.seats.forEach((seat) => seat.connection.stopListening());
  }

  close() {
    this.seats.forEach((seat) => seat.connection.close());
  }
}

module.exports = { Table };
