"""Writing the many thousands of small files that make a site."""

import io


def write_file(path: str, content: bytes) -> None:
    """Does what `Path.write_bytes` does. A Path and a buffer would each cost about as much as the writing."""
    with io.FileIO(path, "w") as file:
        written = file.write(content)
        while written < len(content):
            written += file.write(content[written:])
