"""Jinja, set up to be strict, to escape all text, and to fill a thousand pages quickly."""

from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

Source = Callable[[str], tuple[str, str, None] | None]
"""From a template's name to its text and its path."""


class _Compiled(jinja2.BytecodeCache):
    """Compiles a template once for all depths of page, and again only if its source changes."""

    def __init__(self) -> None:
        self.code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self.code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.code[bucket.key] = bucket.bytecode_to_string()


COMPILED = _Compiled()


def _escaped(value: object) -> str:
    """The text that `escape` gives, without making a `Markup` where nothing needs escaping."""
    if type(value) is str:
        if not ("&" in value or "<" in value or ">" in value or '"' in value or "'" in value):
            return value
    elif type(value) is Markup:
        return value
    elif type(value) in (int, float):
        return str(value)
    return escape(value)


class _Template(jinja2.Template):
    """Prints through `_escaped`: a site prints half a million values, and only joins them."""

    @classmethod
    def from_code(cls, *args: Any, **options: Any) -> jinja2.Template:
        template = super().from_code(*args, **options)
        template.root_render_func.__globals__["escape"] = _escaped
        return template


class _Context(Context):
    """Jinja asks of each thing it calls whether it wants the context. For most, its type tells."""

    def call(
        self,
        called: Any,
        /,
        *args: Any,
        _loop_vars: Any = None,
        _block_vars: Any = None,
        **more: Any,
    ) -> Any:
        kind = type(called)
        if kind is Macro:
            return called(self.eval_ctx, *args, **more)
        if kind is FunctionType and not called.__dict__:  # a wish for the context is noted there
            return called(*args, **more)
        return super().call(called, *args, _loop_vars=_loop_vars, _block_vars=_block_vars, **more)


class _Environment(jinja2.Environment):
    template_class = _Template
    context_class = _Context

    def make_globals(self, d: Mapping[str, Any] | None) -> dict[str, Any]:
        """A copy is quicker to read than Jinja's live view, and the globals never change."""
        return {**self.globals, **(d or {})}


def new_environment(source: Source, filters: Mapping[str, Any]) -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.FunctionLoader(source),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=COMPILED,
        optimized=False,  # folding constants takes longer than it saves
    )
    environment.filters.update(filters)
    return environment
