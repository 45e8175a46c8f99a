"""Caddy with the real Caddyfile, on loopback, with a certificate from its own authority."""

import os
import ssl

import httpx

from tests.operations.deployment import DEPLOY
from tests.support.requirements import require
from tests.support.servers import Server

# Nothing may leave this machine, change its trust store or take a well-known port.
_CONTAINED = """
admin off
local_certs
skip_install_trust
ocsp_stapling off
auto_https disable_redirects
default_bind 127.0.0.1
grace_period 1s
"""


def caddy_environment(folder, domain, replicas):
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "XDG_DATA_HOME": str(folder),
        "VIRAGE_DOMAIN": domain,
        "VIRAGE_REPLICAS": " ".join(replicas),
        "CADDY_GLOBAL_OPTIONS": _CONTAINED,
    }


class CaddyServer(Server):
    def __init__(self, folder, replica_ports):
        super().__init__(folder)
        self.url = f"https://localhost:{self.port}"
        replicas = [f"127.0.0.1:{port}" for port in replica_ports]
        self.popen_options = {"env": caddy_environment(folder, f"localhost:{self.port}", replicas)}

    def command(self):
        return [require("caddy"), "run", "--config", DEPLOY / "Caddyfile"]

    def trust(self):
        """In Caddy's authority and no other."""
        return ssl.create_default_context(cafile=self.folder / "caddy/pki/authorities/local/root.crt")

    def client(self, path="", source="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.trust(), local_address=source)
        return httpx.Client(base_url=self.url + path, transport=transport, timeout=60, trust_env=False)

    def answers(self):
        try:
            with self.client() as http:
                return bool(http.get("/api/v1/health"))
        except (OSError, httpx.TransportError):
            return False
