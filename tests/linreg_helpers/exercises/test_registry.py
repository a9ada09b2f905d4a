"""The exercises with NumPy as the only library, as in a browser."""

import json
import subprocess
import sys

from linreg_helpers._internal.paths import LESSON_PATHS
from tests.support.notebooks import read_exercises

CHECK_WITH_NUMPY_ALONE = """
import _thread, json, sys

for name in ["pandas", "matplotlib", "tqdm", "sklearn", "scipy", "ipywidgets", "ctypes"]:
    sys.modules[name] = None  # importing it now raises ModuleNotFoundError
_thread.start_new_thread = _thread.start_joinable_thread = None
sys.modules.pop("threading", None)

import numpy as np
import linreg_helpers as lh
from linreg_helpers.checker import timeout

def loop_forever(X, theta):
    while True:
        pass

results = {}
for name, variable, source in json.load(sys.stdin):
    namespace = {"__name__": "notebook", "np": np, "lh": lh}
    exec(source, namespace)
    feedback = lh.check(name, namespace[variable])
    results[name] = "passed" if feedback else feedback.mistake
results["wrong answer"] = lh.check("cost", lambda X, y, theta: sum((X @ theta - y) ** 2)).mistake
timeout.CALL_TIMEOUT_SECONDS = 0.2
results["endless answer"] = lh.check("hypothesis", loop_forever).mistake
print(json.dumps(results))
"""


def test_only_exercises_about_other_libraries_need_them():
    command = [sys.executable, "-c", CHECK_WITH_NUMPY_ALONE]
    solutions = [
        (name, exercise.answer_variable, exercise.solution)
        for name, exercise in read_exercises(*LESSON_PATHS).items()
    ]
    output = subprocess.check_output(command, input=json.dumps(solutions), text=True)
    results = json.loads(output)
    assert {name: result for name, result in results.items() if result != "passed"} == {
        "complete_rows": "missing_library",
        "library_rmse": "raised",  # the solution imports scikit-learn
        "library_ridge": "raised",  # the solution imports scikit-learn
        "wrong answer": "no_mean",
        "endless answer": "endless_loop",
    }
