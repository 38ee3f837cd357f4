"""Write a file so that a failure leaves the old one whole."""

import os


def write_whole(file: str | os.PathLike[str], data: bytes) -> None:
    try:
        if os.path.exists(file) and not os.path.isfile(file):
            # A pipe or a device has no old contents to keep, and a swap would destroy it.
            with open(file, "wb") as stream:
                stream.write(data)
        else:
            _swap_in(os.path.realpath(file), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(file)) from None


def _swap_in(target: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(target), f".ratmaze-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as stream:
            if os.path.exists(target):
                open(target, "ab").close()  # a swap would get past the file's own permissions
                os.chmod(draft, os.stat(target).st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
