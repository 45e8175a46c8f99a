"""Real servers, each a child process on a free loopback port."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psycopg
import redis

from tests.support import deals
from tests.support.requirements import require

START_SECONDS = 90


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.03)
    return value


class Server:
    """Subclasses say how to run it and how to tell that it answers. As a context, it runs for the block."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder, port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.log_file = self.folder / f"{type(self).__name__}-{self.port}.log"
        self.process = None
        self.popen_options = {}

    def command(self):
        raise NotImplementedError

    def answers(self):
        raise NotImplementedError

    def launch(self):
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                [str(word) for word in self.command()], stdout=log, stderr=log, **self.popen_options
            )

    def wait_until_up(self):
        eventually(lambda: self.process.poll() is not None or self.answers(), START_SECONDS)
        assert self.process.poll() is None, self.log()

    def start(self):
        self.launch()
        self.wait_until_up()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def log(self):
        return self.log_file.read_text(errors="replace")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class RedisServer(Server):
    def __init__(self, folder, *flags):
        super().__init__(folder)
        self.flags = flags
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        where = ["--bind", "127.0.0.1", "--port", self.port, "--dir", self.folder]
        return [require("redis-server"), *where, "--save", "", "--appendonly", "yes", *self.flags]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


@contextmanager
def redis_cluster(folder):
    """Three masters that share the slots between them."""
    with ExitStack() as stack:
        bus_ports = [free_port() for _ in range(3)]
        nodes = [
            stack.enter_context(
                RedisServer(folder / str(bus), "--cluster-enabled", "yes", "--cluster-port", bus)
            )
            for bus in bus_ports
        ]
        clients = [stack.enter_context(redis.Redis.from_url(node.url)) for node in nodes]
        for client, first, last in zip(clients, (0, 5461, 10923), (5460, 10922, 16383), strict=True):
            client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
            client.execute_command("CLUSTER", "MEET", "127.0.0.1", nodes[0].port, bus_ports[0])
        eventually(
            lambda: all(b"cluster_state:ok" in each.execute_command("CLUSTER", "INFO") for each in clients)
        )
        yield nodes


class PostgresServer(Server):
    stop_signal = signal.SIGINT  # its fast shutdown

    def __init__(self):
        self.programs = Path(require("initdb")).resolve().parent
        super().__init__(tempfile.mkdtemp(prefix="virage-postgres-"))  # pytest's own folders are private
        self.popen_options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.popen_options["user"] = "nobody"
        initdb = [
            self.programs / "initdb",
            "-D",
            "data",
            "-U",
            "virage",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
        ]
        subprocess.run([*initdb, "--locale=C"], check=True, capture_output=True, **self.popen_options)

    def command(self):
        where = ["-h", "127.0.0.1", "-p", self.port, "-k", ""]
        return [self.programs / "postgres", "-D", "data", *where, "-c", "fsync=off"]

    def url(self, database):
        return f"postgresql://virage@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            self._execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """Its URL."""
        name = f"virage_{uuid.uuid4().hex}"
        self._execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class VirageServer(Server):
    """`virage serve`, with its data in `folder`. Under pytest, its seeds are those of `deals`."""

    def __init__(self, folder, *flags, port=None, rate_limit=False, program=None):
        super().__init__(folder, port)
        self.flags = [*flags] if rate_limit else [*flags, "--no-rate-limit"]
        virage = [deals.__file__] if deals.LEDGER in os.environ else ["-m", "virage_api"]
        self.program = program or [sys.executable, "-P", *virage]
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [*self.program, "serve", "--port", self.port, "--data-dir", self.folder / "data", *self.flags]

    def answers(self):
        try:
            socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
            return httpx.get(f"{self.url}/api/v1/health", trust_env=False, verify=False).is_success
        except (OSError, httpx.TransportError):
            return False
