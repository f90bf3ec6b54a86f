"""The training loop: it runs for a time budget, and goes on from its checkpoint if stopped."""

import math
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Protocol

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from underlay.errors import InputError, ModelError
from underlay.models.device import chosen_device
from underlay.models.folder import WEIGHTS, restore_trained_weights, trained_weights

_WARM_UP_STEPS = 60
_COOL_DOWN_SHARE = 0.5
_CHECKPOINT_SECONDS = 300
_CHECKPOINT_SHARE = 0.25


class Task(Protocol):
    """One network and its data."""

    @property
    def network(self) -> nn.Module: ...

    def optimizers(self) -> Sequence[Optimizer]: ...

    def loss(self, network: nn.Module, batch: int) -> Tensor:
        """The loss on a numbered batch. A number always gives the same batch."""

    def dev_loss(self) -> float: ...

    def export(self, folder: Path, batches: int) -> None:
        """Save the network for use, after `batches` of this run."""


@dataclass
class Progress:
    """How far a run has come. It is saved with each checkpoint."""

    steps: int = 0
    batches: int = 0
    """Each process takes one at a step."""
    seconds: float = 0.0
    dev_loss: float = math.nan
    best_dev_loss: float = math.inf
    evaluated: bool = False
    """Whether `dev_loss` was measured at this very step."""

    def spent(self, minutes: float, batches: float) -> float:
        """The share of whichever budget is nearer its end."""
        if not minutes or not batches:
            return 1.0
        return max(self.seconds / (60 * minutes), self.batches / batches)

    def state_dict(self) -> dict[str, Any]:
        return asdict(self)

    def load_state_dict(self, state: dict[str, Any]) -> None:
        vars(self).update({"batches": state["steps"], **state})


def train(
    task: Task,
    folder: Path,
    *,
    minutes: float,
    steps: float = math.inf,
    on_step: Callable[[Progress], None] = lambda progress: None,
    clock: Callable[[], float] = time.monotonic,
) -> Progress:
    """Train until the run has had `minutes` or `steps`, keeping the best on dev in `folder`.

    Under `torchrun`, each process's batch counts as one of the `steps`.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            "train.no_folder", folder=str(folder), reason=str(error.strerror)
        ) from error
    run = _Run(task, folder)
    if not run.resume():
        run.checkpoint()
    progress = run.progress
    on_step(progress)
    checkpointed = replace(progress)
    while (spent := progress.spent(minutes, steps)) < 1:
        began = clock()
        run.step(learning_rate(progress.steps, spent))
        progress.seconds += run.agree_on(clock() - began)
        due = min(1, checkpointed.spent(minutes, steps) + _CHECKPOINT_SHARE)
        if (
            progress.spent(minutes, steps) >= due
            or progress.seconds >= checkpointed.seconds + _CHECKPOINT_SECONDS
        ):
            run.checkpoint()
            checkpointed = replace(progress)
        on_step(progress)
    return progress


def learning_rate(step: int, budget_spent: float) -> float:
    """The share of the peak rate: it warms up, holds, then falls to zero as time runs out."""
    return min((step + 1) / _WARM_UP_STEPS, 1.0, (1 - budget_spent) / _COOL_DOWN_SHARE)


class _Run:
    def __init__(self, task: Task, folder: Path) -> None:
        # Tiny gradients are otherwise handled in microcode, which slows a CPU several times over.
        torch.set_flush_denormal(True)
        self.progress = Progress()
        self._task = task
        self._folder = folder
        # Unless told that it is on CPUs, Accelerate has each process train alone.
        self._accelerator = Accelerator(cpu=chosen_device().type == "cpu")
        set_seed(0, device_specific=True)
        self._accelerator.register_for_checkpointing(self.progress)
        self._accelerator.register_save_state_pre_hook(self._save_weights)
        self._accelerator.register_load_state_pre_hook(self._load_weights)
        self._network, *self._optimizers = self._accelerator.prepare(
            task.network, *task.optimizers()
        )
        for group in self._groups():
            group["peak_lr"] = group["lr"]

    def step(self, rate: float) -> None:
        accelerator = self._accelerator
        for group in self._groups():
            group["lr"] = rate * group["peak_lr"]
        batch = self.progress.batches + accelerator.process_index
        loss = self._task.loss(self._network.train(), batch)
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(self._network.parameters(), 1.0)
        for optimizer in self._optimizers:
            optimizer.step()
            optimizer.zero_grad()
        self.progress.steps += 1
        self.progress.batches += accelerator.num_processes
        self.progress.evaluated = False

    def agree_on(self, seconds: float) -> float:
        """Processes must share one clock, or one would stop while the others wait for it."""
        own = torch.tensor(seconds, device=self._accelerator.device)
        return float(self._accelerator.reduce(own, "mean"))

    def checkpoint(self) -> None:
        """Measure, export if better, and save. The old checkpoint goes once the new is whole."""
        accelerator, progress = self._accelerator, self.progress
        self._network.eval()
        with torch.no_grad():
            progress.dev_loss, progress.evaluated = self._task.dev_loss(), True
        if progress.dev_loss < progress.best_dev_loss:
            progress.best_dev_loss = progress.dev_loss
            if accelerator.is_main_process:
                self._task.export(self._folder, progress.batches)
        partial = self._folder / "checkpoints" / "partial"
        accelerator.save_state(str(partial))
        accelerator.wait_for_everyone()
        if accelerator.is_main_process:
            outdated = self._checkpoints()
            partial.rename(partial.with_name(f"step-{progress.steps:09}"))
            for checkpoint in outdated:
                shutil.rmtree(checkpoint)

    def resume(self) -> bool:
        if not (checkpoints := self._checkpoints()):
            return False
        try:
            self._accelerator.load_state(str(checkpoints[-1]))
        except (OSError, RuntimeError, ValueError, SafetensorError) as error:
            raise ModelError("train.other_run", folder=str(self._folder)) from error
        return True

    def _save_weights(self, networks: list[nn.Module], states: list[Any], folder: str) -> None:
        """In place of Accelerate, which would store a frozen backbone with every checkpoint."""
        states.clear()
        if self._accelerator.is_main_process:
            save_file(trained_weights(self._task.network), Path(folder) / WEIGHTS)

    def _load_weights(self, networks: list[nn.Module], folder: str) -> None:
        networks.clear()
        restore_trained_weights(self._task.network, load_file(Path(folder) / WEIGHTS))

    def _checkpoints(self) -> list[Path]:
        return sorted(self._folder.glob("checkpoints/step-*"))

    def _groups(self) -> list[dict[str, Any]]:
        return [group for optimizer in self._optimizers for group in optimizer.param_groups]
