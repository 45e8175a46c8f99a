// One seat's WebSocket to a match. A problem, or a close before the match has ended, stops the driver.
const WebSocket = require('ws');

class MatchSocket {
  // `onMatch` gets the whole match: first as the server sends it, then with each update laid over it.
  constructor(port, path, token, onMatch) {
    this.onMatch = onMatch;
    this.lastId = 0;
    this.ws = new WebSocket(`ws://127.0.0.1:${port}/api/v1${path}/socket`, {
      headers: { Authorization: `Bearer ${token}` },
      perMessageDeflate: false,
    });
    this.ws.on('upgrade', (response) => { this.tcp = response.socket; });
    this.ws.on('message', (data) => this.receive(JSON.parse(data)));
    this.ws.on('close', (code) => {
      if (this.match?.status !== 'finished') throw new Error(`${path}: the socket closed with ${code}`);
    });
  }

  receive(frame) {
    if (frame.type === 'match' || frame.type === 'update') {
      this.match = frame.type === 'match' ? frame.match : { ...this.match, ...frame.match };
      this.onMatch(this.match);
    } else if (frame.type === 'ack' && frame.id === this.lastId) {
      this.onAck();
    } else if (frame.type !== 'heartbeat') {
      throw new Error(`unexpected frame: ${JSON.stringify(frame)}`);
    }
  }

  // One at a time. Resolves at the ack.
  move(version, move) {
    return new Promise((resolve) => {
      this.onAck = resolve;
      this.ws.send(JSON.stringify({ type: 'move', id: ++this.lastId, version, move }));
    });
  }

  // Everything that came down, with the frames' headers, acks, heartbeats and pings.
  get bytesRead() {
    return this.tcp.bytesRead;
  }

  // It stays open, and still answers the server's pings and its close.
  stopListening() {
    this.ws.removeAllListeners().on('error', () => {});
  }

  close() {
    this.stopListening();
    this.ws.close(1000);
  }
}

module.exports = { MatchSocket };
