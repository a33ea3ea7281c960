"""What the models of the course's YAML files share."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][\w-]{0,59}$")]
Text = Annotated[str, StringConstraints(min_length=1)]
NOT_EMPTY = Field(min_length=1)

OWN_KEY = "<key>"
_Entry = TypeVar("_Entry")


class FileModel(BaseModel):
    # The first paint needs only some of the models, so each is built when it is first used.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _with_keys(entries: Any) -> Any:
    if not isinstance(entries, dict):
        return entries
    return {
        key: entry | {OWN_KEY: key} if isinstance(entry, dict) else entry for key, entry in entries.items()
    }


# Each entry of a mapping with KEYS_GIVEN is told its own key, in the field that is an OwnKey.
KEYS_GIVEN = BeforeValidator(_with_keys)
OwnKey = Annotated[str, Field(validation_alias=OWN_KEY)]


def in_order(entries: dict[str, _Entry]) -> tuple[_Entry, ...]:
    return tuple(entries.values())
