// Just enough HTTP/1.1 over a socket, so that the driver costs no more than the peer's does.
const net = require('node:net');
const { StringDecoder } = require('node:string_decoder');

const EMPTY = Buffer.alloc(0);

// Takes the bytes of an event stream in any pieces, and gives each message's data, parsed, to `onMessage`.
function eventReader(onMessage) {
  const decoder = new StringDecoder();
  let unfinished = '';
  return (bytes) => {
    const messages = (unfinished + decoder.write(bytes)).split(/\r?\n\r?\n/);
    unfinished = messages.pop();
    for (const message of messages) {
      const data = message.split(/\r?\n/).filter((line) => line.startsWith('data:'));
      if (data.length) onMessage(JSON.parse(data.map((line) => line.slice(5)).join('\n')));
    }
  };
}

// It connects at its first request, so that one which is never used costs the server nothing.
class Connection {
  constructor(port) {
    this.port = port;
    this.pending = EMPTY;
  }

  connect() {
    return net.connect({ host: '127.0.0.1', port: this.port, noDelay: true }).on('data', (data) => {
      this.pending = this.pending.length ? Buffer.concat([this.pending, data]) : data;
      while (this.pending.length && this.parse());
    });
  }

  send(method, path, token, body) {
    const text = body ? JSON.stringify(body) : '';
    const auth = token ? `Authorization: Bearer ${token}\r\n` : '';
    const content = body ? `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(text)}\r\n` : '';
    this.socket ??= this.connect();
    this.socket.write(`${method} /api/v1${path} HTTP/1.1\r\nHost: 127.0.0.1\r\n${auth}${content}\r\n${text}`);
  }

  // One at a time. Resolves to the answer's body, unparsed.
  request(method, path, token, body) {
    return new Promise((resolve) => {
      this.parse = () => {
        const head = this.head(path);
        if (!head) return false;
        const end = head.length + Number(/content-length: (\d+)/i.exec(head)[1]);
        if (this.pending.length < end) return false;
        resolve(this.pending.subarray(head.length, end));
        this.pending = this.pending.subarray(end);
        return true;
      };
      this.send(method, path, token, body);
    });
  }

  async json(...request) {
    return JSON.parse(await this.request(...request));
  }

  stream(path, token, onMessage) {
    const read = eventReader(onMessage);
    const chunk = () => {
      const start = this.pending.indexOf('\r\n') + 2;
      const end = start + parseInt(this.pending.latin1Slice(0, start), 16);
      if (start < 2 || this.pending.length < end + 2) return false;
      const bytes = this.pending.subarray(start, end);
      this.pending = this.pending.subarray(end + 2);
      read(bytes);
      return true;
    };
    this.parse = () => {
      const head = this.head(path);
      if (!head) return false;
      this.pending = this.pending.subarray(head.length);
      this.parse = chunk;
      return true;
    };
    this.send('GET', path, token);
  }

  head(path) {
    const end = this.pending.indexOf('\r\n\r\n');
    if (end < 0) return null;
    const head = this.pending.latin1Slice(0, end + 4);
    if (head[9] !== '2') throw new Error(`${path}: ${this.pending}`);
    return head;
  }

  get bytesRead() {
    return this.socket?.bytesRead ?? 0;
  }

  // It stays open.
  stopListening() {
    this.socket.removeAllListeners('data').on('error', () => {});
  }

  close() {
    this.socket?.destroy();
  }
}

module.exports = { Connection };
