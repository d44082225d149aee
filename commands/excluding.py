"""A command whose query may exclude a word with a minus, as in `chronoseek search oil -opec`."""

import re
from typing import Any

from typer.core import TyperCommand

_EXCLUDED = re.compile(r"-[^-\s].", re.DOTALL)


class QueryCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """No option has one dash and a whole word, so such an argument is the query's. A space hides its dash."""
        valued = {name for param in self.params if not getattr(param, "is_flag", True) for name in param.opts}
        is_word = (
            _EXCLUDED.match(arg) and before not in valued for before, arg in zip(["", *args], args, strict=False)
        )
        return super().parse_args(ctx, [f" {arg}" if hide else arg for arg, hide in zip(args, is_word, strict=True)])
