"""This machine's addresses, and listening on one."""

import errno
import os
import re
import socket
from ipaddress import ip_address, ip_network

import ifaddr

from rules.base.errors import Refused
from rules.base.text import quoted

FIRST_PORT, LOOPBACK = 8420, "127.0.0.1"
_PORTS_TRIED = 20
# In the order in which a home's Wi-Fi is likely to use them.
_HOMELY = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_UNLIKELY = re.compile(r"(?i)docker|^br-|veth|virbr|vmnet|vbox|virtual|vmware|tun|tap|^wg|vpn|wsl")


def own_addresses() -> dict[str, str]:
    """Each IPv4 address, and its adapter's name."""
    return {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }


def private_addresses() -> dict[str, str]:
    """Those that only a local network can reach, the likeliest to be the table's first."""

    def rank(address: str, adapter: str) -> tuple[bool, int]:
        homely = (at for at, network in enumerate(_HOMELY) if ip_address(address) in network)
        return bool(_UNLIKELY.search(adapter)), next(homely, len(_HOMELY))

    found = [
        (address, adapter)
        for address, adapter in own_addresses().items()
        if ip_address(address).is_private and not ip_address(address).is_loopback
    ]
    return dict(sorted(found, key=lambda pair: rank(*pair)))


def usual_address(last_used: str) -> str:
    """With no local network it is the loopback, and never an address that the internet reaches."""
    addresses = private_addresses()
    return last_used if last_used in addresses else next(iter(addresses), LOOPBACK)


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def listen(host: str, port: int | None, last_used: int = 0) -> socket.socket:
    """With no `port`, the one last used, or else the first that is free."""
    usual = [*filter(None, [last_used]), *range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED)]
    for each in usual if port is None else [port]:
        try:
            return _bound(host, each)
        except (OSError, TypeError, UnicodeError) as error:
            number = getattr(error, "errno", None)
            if number == errno.EACCES and port:
                raise Refused(f"Port {port} cannot be used: {os.strerror(number)}.") from None
            if number not in (errno.EADDRINUSE, errno.EACCES):
                known = ", ".join(own_addresses())
                raise Refused(f"{quoted(host)} is not this computer. It has {known}.") from None
    taken = "The usual ports are" if port is None else f"Port {port} is"
    raise Refused(f"{taken} in use, perhaps by another tgh. Give another with --port, or 0.")
