"""Install conda-forge's micromamba with py-rattler: `python install_micromamba.py PREFIX`."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def install_micromamba(prefix: str) -> None:
    records = await solve(["conda-forge"], ["micromamba"], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


asyncio.run(install_micromamba(sys.argv[1]))
