"""A stream that records what an answer prints while it is checked."""

import io

MAX_CAPTURED_CHARACTERS = 5000


class BoundedStringIO(io.StringIO):
    """A text buffer that discards writes past a limit, since an endless loop may print forever."""

    def write(self, text: str) -> int:
        """Append all of `text`, unless the buffer has reached MAX_CAPTURED_CHARACTERS."""
        if self.tell() >= MAX_CAPTURED_CHARACTERS:
            return len(text)
        return super().write(text)
