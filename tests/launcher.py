"""Two processes under `torchrun`, on this machine's loopback."""

import os
import subprocess
import sys
from pathlib import Path


def torchrun(module, *arguments):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone"]
    options = ["--local-addr", "127.0.0.1", "--nproc-per-node", "2", "-m", module]
    loopback = "lo0" if sys.platform == "darwin" else "lo"
    return subprocess.run(
        [*launcher, *options, *map(str, arguments)],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "GLOO_SOCKET_IFNAME": loopback, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
