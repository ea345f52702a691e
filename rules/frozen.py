"""The base of the engine's immutable values."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """Returns a changed copy, and raises `TypeError` for a field that it doesn't have.

        The values aren't validated, so users' input must have been.
        """
        fields = self.__dict__ | changes
        if len(fields) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no field {fields.keys() - self.__dict__}")
        # What `model_copy` does, less the private and extra fields that these never have.
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", fields)
        put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__ | changes.keys())
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", None)
        return copy
