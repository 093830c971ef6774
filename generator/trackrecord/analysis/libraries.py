"""What a worker can load while the papers are still being read."""

from importlib import import_module

from trackrecord.text.prepare import Texts, prepare

_SLOW_TO_IMPORT = ("scipy.cluster.hierarchy", "sklearn.decomposition")


def load_libraries() -> None:
    prepare(Texts(("Loading dictionaries",), ("",), ("",)))
    for name in _SLOW_TO_IMPORT:
        import_module(name)
