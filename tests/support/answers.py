"""Define an answer as a notebook's cell does, so that the checker can read its source."""

import linecache

import numpy as np

import linreg_helpers as lh


def define_answer(source, **variables):
    """Return the function `f` that `source` defines, in a namespace with `variables`."""
    filename = f"<cell {hash(source)}>"
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(True), filename)
    namespace = {"__name__": "notebook", "np": np, "lh": lh, **variables}
    exec(compile(source, filename, "exec"), namespace)
    return namespace["f"]
