"""What each process runs in `test_loop_in_two_processes`. It saves what it ends with."""

import json
import math
import os
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file

from underlay.cli.app import app
from underlay.models.folder import trained_weights
from underlay.research.training import loop

BATCHES = 8


class Regression:
    """Plain descent, so that the weights show the gradients. A batch is `span` draws."""

    def __init__(self, span=1):
        torch.manual_seed(0)
        self.network, self.span, self.seen = torch.nn.Linear(4, 1), span, []

    def optimizers(self):
        return [torch.optim.SGD(self.network.parameters(), lr=10.0)]

    def loss(self, network, batch):
        self.seen.append(batch)
        numbers = range(self.span * batch, self.span * (batch + 1))
        draws = [torch.randn(4, generator=torch.Generator().manual_seed(n)) for n in numbers]
        return network(torch.stack(draws)).square().mean()

    def dev_loss(self):
        return 0.0

    def export(self, folder, batches):
        pass


def stop_halfway(progress):
    if progress.batches == BATCHES // 2:
        raise KeyboardInterrupt


def main(folder, commands):
    rank, train = os.environ["RANK"], loop.train

    def train_briefly(task, out, **options):
        done = train(task, out, **options | {"minutes": math.inf, "steps": BATCHES})
        save_file(trained_weights(task.network), out / f"{rank}.safetensors")
        return done

    try:
        train_briefly(stopped := Regression(), folder, on_step=stop_halfway)
    except KeyboardInterrupt:
        train_briefly(resumed := Regression(), folder)
    (folder / f"{rank}.json").write_text(json.dumps(stopped.seen + resumed.seen))

    loop.train = train_briefly
    for command in commands:
        app(command, standalone_mode=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
