"""How far a run has come, as its checkpoint holds it."""

from dataclasses import dataclass, field
from typing import Any

from namignizer.errors import ModelFileError, phrase

DAMAGED = phrase("the checkpoint is damaged; start again with `force`")


@dataclass
class Record:
    """Nothing random is here: all of that follows from seed and epoch."""

    data_fingerprint: str
    training_losses: list[float] = field(default_factory=list)  # one an epoch, the refit's too
    held_out_losses: list[float] = field(default_factory=list)
    best_epoch: int = 0
    refit_after: int = 0  # the epoch after which the refit began, or 0 before it
    refit_epochs: int = 0
    refit_began: float = 0.0  # seconds into the run
    seconds: float = 0.0
    finished: bool = False

    @classmethod
    def read(cls, saved: dict[str, Any]) -> "Record":
        kinds = {name: type(value) for name, value in vars(cls("")).items()}
        if {name: type(value) for name, value in saved.items()} != kinds:
            raise ModelFileError(DAMAGED)
        record = cls(**saved)
        losses = record.training_losses + record.held_out_losses
        epochs = (record.best_epoch, record.refit_after)
        if not all(type(loss) is float for loss in losses) or record.refit_epochs < 0:
            raise ModelFileError(DAMAGED)
        if not all(0 <= epoch <= len(record.training_losses) for epoch in epochs):
            raise ModelFileError(DAMAGED)
        return record
