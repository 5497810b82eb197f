"""Names as training takes them: `NameData`, the alphabet and batches. `readers` reads the files."""

from namignizer.alphabet import Alphabet
from namignizer.data_utils.batches import Batch, name_to_batch, namignizer_iterator
from namignizer.data_utils.name_data import NameData
from namignizer.data_utils.read import read_names
from namignizer.model.records import Labels

__all__ = [
    "Alphabet",
    "Batch",
    "Labels",
    "NameData",
    "name_to_batch",
    "namignizer_iterator",
    "read_names",
]
