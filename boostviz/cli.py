"""The `boostviz` command."""

from __future__ import annotations

import io
import ipaddress
import runpy
import socket
import sys
from pathlib import Path

from boostviz.text import command


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # its encoding may lack α, or a column's name
            stream.reconfigure(errors="backslashreplace")
    try:
        _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        print(command.INTERRUPTED(), file=sys.stderr)
        sys.exit(130)


def _dispatch(arguments: list[str]) -> None:
    if arguments[:1] == ["export"]:
        from boostviz.cli_export import export

        export(arguments[1:])
    elif {"-h", "--help"} & set(arguments):
        print(command.USAGE())
    elif arguments and not arguments[0].startswith("-"):
        sys.exit(command.UNKNOWN_COMMAND(name=arguments[0]))
    else:
        _serve(arguments)


def app_file() -> Path:
    """The checkout's own app.py under an editable install, else the wheel's copy."""
    package = Path(__file__).resolve().parent
    packaged = package / "_app" / "app.py"
    return packaged if packaged.exists() else package.parent / "app.py"


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest for a room's network first."""
    import psutil

    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    # Containers' and virtual machines' networks mostly lie in 172.16.0.0/12.
    return [str(address) for address in sorted(usable, key=lambda a: a.packed[0] == 172)]


def _serve(flags: list[str]) -> None:
    if "--room" in flags:
        flags.remove("--room")
        addresses = network_addresses()
        if not addresses:
            sys.exit(command.NO_NETWORK())
        if addresses[1:]:
            print(command.OTHER_ADDRESSES(addresses=", ".join(addresses[1:])))
        # Told its address, Streamlit does not ask the internet for one.
        flags = ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}", *flags]
    sys.argv = ["streamlit", "run", str(app_file()), *flags]
    runpy.run_module("streamlit", run_name="__main__")
