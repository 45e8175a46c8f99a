from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Home routers hand out the first; containers and VPNs mostly use the others.
_LIKELIEST_FIRST = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """This machine's addresses, the one that a phone on the same Wi-Fi most likely reaches first."""
    return ranked(ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))


def ranked(addresses: Iterable[str]) -> list[str]:
    usable = [ip for ip in map(IPv4Address, addresses) if not (ip.is_loopback or ip.is_link_local)]
    return [
        str(ip) for ip in sorted(usable, key=lambda ip: [ip not in network for network in _LIKELIEST_FIRST])
    ]
