"""The one error that users are meant to see."""


class InputError(ValueError):
    """Something that the user can mend. The message is a sentence with the cause and the remedy.

    It may quote users' text, so it is always shown literally, never as Markdown.
    """
