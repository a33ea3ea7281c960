"""A tools file and an MCP server, as a user would write them."""

import shlex
import sys

SHOP = '''
import sqlite3

print("Opening the shop")
shop = sqlite3.connect(":memory:")
shop.executescript("create table stock(item, units); insert into stock values ('kettle', 42), ('sample', 7)")


def count_stock(item: str) -> str:
    """Count the units of an item in stock."""
    print("Counting")
    row = shop.execute("select units from stock where item = ?", [item.lower()]).fetchone()
    return f"{row[0]} units" if row else "No such item."


def untyped(item):
    """Not a tool."""
'''

SERVER = '''
import os
import subprocess
import sys
import time

from mcp.server.mcpserver import MCPServer

server = MCPServer("desk")


@server.tool()
def room_of(person: str) -> str:
    """Find the room in which a person works."""
    return f"{person} works in room 517."


@server.tool(name="desk.control")
def control(config: str) -> str:
    """Misbehave as told."""
    if config == "die":
        os._exit(1)
    if config == "hang":
        time.sleep(600)
    if config == "spawn":
        return f"{os.getpid()} {subprocess.Popen(['sleep', '600']).pid}"
    return str(dict(os.environ))


server.run(*sys.argv[1:2], **({"port": int(sys.argv[2])} if sys.argv[2:] else {}))
'''


def written(folder, name, code):
    (folder / name).write_text(code, encoding="utf-8")
    return folder / name


def server_command(folder, code=SERVER):
    return shlex.join([sys.executable, str(written(folder, "desk.py", code))])
