"""Templates and static files: the owner's overrides, over a whole theme, over the default."""

import hashlib
import traceback
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, ClassVar

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket

from trackrecord.errors import InputError
from trackrecord.render import addresses
from trackrecord.render.keeping import Store
from trackrecord.textfile import decode

_PACKAGE = Path(__file__).resolve().parents[1]
_PARTS = ("templates", "static")
# These stand around a page's content. Only main.html could change it, by defining a name.
_FRAME = {f"partials/{n}.html" for n in ("header", "footer", "notice", "meta", "menu", "jumps")}
_DEFINITIONS = nodes.Assign, nodes.AssignBlock, nodes.Import, nodes.FromImport, nodes.Macro
_TOP_LEVEL = "top-level template code"  # Jinja's name for a frame outside any block or macro


def default_theme() -> Path:
    """Inside the package when installed from a wheel, and in the checkout when editable."""
    packaged = _PACKAGE / "themes" / "default"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "themes" / "default"


def files_under(folder: Path) -> dict[str, Path]:
    """A folder's files by relative name, without hidden ones and editors' backups."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path
        for name, path in sorted(found.items())
        if path.is_file() and "/." not in f"/{name}" and not name.endswith("~")
    }


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


class _CompiledOnce(jinja2.BytecodeCache):
    """Lets all depths of page, and later builds, share one compilation of each template."""

    _code: ClassVar[dict[str, bytes]] = {}

    def __init__(self, filters: Iterable[str], store: Store | None) -> None:
        self._filters, self._store = " ".join(sorted(filters)), store

    def load_bytecode(self, bucket: Bucket) -> None:
        """Jinja compiles the template again if this is not the code of its present text."""
        key = f"{bucket.key} {self._filters}"
        stored = self._code.get(key) or (self._store and self._store.get(key))
        bucket.bytecode_from_string(stored or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        key = f"{bucket.key} {self._filters}"
        self._code[key] = bucket.bytecode_to_string()
        if self._store:
            self._store.put(key, self._code[key])


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of mappings, which is slow to copy for each include."""
        return {**self.globals, **(d or {})}


def _contents(folder: Path) -> dict[str, bytes]:
    return {name: read_bytes(path) for name, path in files_under(folder).items()}


class Theme:
    """`shared` is what every template can use. `filters` are added to Jinja's own.

    Its files are read at once, so that it stays whole while its owner edits them.
    """

    def __init__(
        self,
        folder: Path | None,
        name: str,
        shared: Mapping[str, Any],
        filters: Mapping[str, Any],
        store: Store | None = None,
    ) -> None:
        self._own = _own_layers(folder, name)
        self._layers = [*self._own, default_theme()]
        self._shared, self._filters = shared, filters
        self._compiled = _CompiledOnce(filters, store)
        self._environment, self._source = cache(self._new_environment), cache(self._find_source)
        self._loaded: set[str] = set()
        self._templates = {layer: _contents(layer / "templates") for layer in self._layers}
        self.static: dict[str, bytes] = {}
        for layer in reversed(self._layers):
            self.static |= _contents(layer / "static")

    def render(self, template: str, path: str, context: Mapping[str, Any]) -> str:
        """Render a template for the file at `path`, from which its links will start."""
        with self._owners_errors(path):
            environment = self._environment(addresses.root_from(path))
            return environment.get_template(template).render(context)

    def content_digest(self) -> str | None:
        """Of the templates that fill the pages' content, if they are sure to be the default's."""
        own = {name for layer in self._own for name in self._templates[layer]}
        with self._owners_errors(addresses.FRONT):
            path, text = self.source("main.html")
            main = self._environment("").parse(text, filename=path)
        if own - _FRAME - {"main.html"} or any(main.find_all(_DEFINITIONS)):
            return None
        return hashlib.sha256(repr(self._templates[default_theme()]).encode()).hexdigest()

    def source(self, name: str) -> tuple[str, str]:
        """The path and text of a template that the default theme has, and that is not Jinja's."""
        text, path, _ = self._source(name) or ("", "", None)
        return path, text

    def unused(self) -> list[str]:
        """After rendering, a warning for each of the owner's files that had no effect."""
        known = self._loaded | set(self._templates[default_theme()])
        return [
            f"{path} is not used. A theme has the default theme's templates, and any that they "
            "include, in templates/, and its styles, scripts and images in static/."
            for layer in self._own
            for name, path in files_under(layer).items()
            if path.suffix in (".html", ".css", ".js", ".typ")
            and not name.startswith("static/")
            and not (name.startswith("templates/") and name.removeprefix("templates/") in known)
        ]

    def _new_environment(self, root: str) -> jinja2.Environment:
        """One for each depth of page, so that macros can link without being passed the page."""

        def href(target: str | addresses.Paged) -> str:
            return root + (target if isinstance(target, str) else addresses.page_of(target))

        environment = _Environment(
            loader=jinja2.FunctionLoader(self._source),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=self._compiled,
            optimized=False,  # folding constants takes longer than it saves
        )
        environment.globals.update(self._shared, root=root, href=href, static=self.static)
        # `macro | once(arguments)`, for a macro that many pages call alike
        environment.filters.update(self._filters, once=cache(lambda macro, *given: macro(*given)))
        return environment

    def _find_source(self, name: str) -> tuple[str, str, None] | None:
        """`default/NAME` is always the default theme's, so that an override can extend it."""
        layers = self._layers[-1:] if name.startswith("default/") else self._layers
        own = name.removeprefix("default/")
        # What was not read at once is hidden, or is named in another case or by way of "..".
        for layer in [each for each in layers if own in self._templates[each]] or layers:
            path, data = layer / "templates" / own, self._templates[layer].get(own)
            if data is not None or path.is_file():
                self._loaded.add(name)
                encoding = "" if layer in self._own else "utf-8"  # finding it out is slow
                text = decode(read_bytes(path) if data is None else data, path, encoding)
                return text, str(path), None
        return None

    @contextmanager
    def _owners_errors(self, path: str) -> Iterator[None]:
        """An error in an owner's template becomes an `InputError`. Any other is raised as it is."""
        try:
            yield
        except (
            jinja2.TemplateError,
            ArithmeticError,
            AttributeError,
            LookupError,
            RecursionError,
            TypeError,
            ValueError,
        ) as error:
            places = self._own_places(traceback.extract_tb(error.__traceback__))
            if not places:
                raise
            if isinstance(error, RecursionError):
                cause = 'it extends or includes itself; to extend the default, write "default/NAME"'
            elif isinstance(error, jinja2.TemplateNotFound):
                cause = f"there is no template {error.name}"
            else:
                cause = str(error).splitlines()[0].rstrip(".")
            raise InputError(
                f"{places[-1]}: {cause} (while making {path}). "
                "Correct the template, or remove it to use the default."
            ) from error

    def _own_places(self, frames: Sequence[traceback.FrameSummary]) -> list[str]:
        """The owner's lines in a traceback. Merely extending a default template is no fault."""

        def own(frame: traceback.FrameSummary) -> bool:
            return any(Path(frame.filename).is_relative_to(layer) for layer in self._own)

        return [
            f"{frame.filename}, line {frame.lineno}"
            for frame, inner in zip_longest(frames, frames[1:])
            if own(frame)
            and not (inner and not own(inner) and frame.name == inner.name == _TOP_LEVEL)
        ]


def _own_layers(folder: Path | None, name: str) -> list[Path]:
    layers = [folder / "theme"] if folder and (folder / "theme").is_dir() else []
    if name and name != "default":
        whole = (folder or Path()) / name
        if not any((whole / part).is_dir() for part in _PARTS):
            raise InputError(
                f'site.theme is "{name}", but {whole} has no templates/ or static/ folder. '
                "Give a theme's folder, relative to report.toml, or remove the setting."
            )
        layers.append(whole)
    return list(dict.fromkeys(layers))
