"""What released homework notebooks need to know about this package's layout.

Students and lecturers keep those notebooks across upgrades, so this module's path and its
function's signature must not change.
"""

_SUPPORT_PACKAGE = "linreg_helpers._internal"


def is_support_module(module_name: str) -> bool:
    """Return whether code in `module_name` may run during a call to a homework answer.

    A homework's checks reject an answer that calls this package. They exempt the modules that run
    indirectly: input validation for `design_matrix`, and the capture of printed output.

    Parameters
    ----------
    module_name : a module's full name, as in its `__name__`

    Examples
    --------
    >>> is_support_module("linreg_helpers.model")
    False
    """
    return module_name == _SUPPORT_PACKAGE or module_name.startswith(f"{_SUPPORT_PACKAGE}.")
