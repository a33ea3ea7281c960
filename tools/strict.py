from typing import Any

from langchain_core.tools import BaseTool
from pydantic import create_model


def strict(loose: BaseTool) -> BaseTool:
    """Reject unknown arguments, which @tool alone drops in silence."""
    schema: Any = loose.get_input_schema()
    loose.args_schema = create_model(
        loose.name, __base__=schema, __cls_kwargs__={"extra": "forbid"}
    )
    return loose
