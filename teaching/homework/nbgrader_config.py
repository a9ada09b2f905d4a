"""Settings of the homework course. docs/teaching.md has the commands."""

import os
import sys
from pathlib import Path

c = get_config()  # noqa: F821

# The URL from which Colab installs the package, such as "https://github.com/OWNER/REPOSITORY".
# If it is empty, the released notebooks run only where the course is installed.
c.AddChecks.repository = ""

# The timeout in seconds for each cell that a student writes, by assignment.
c.RunCells.seconds = {"project": 120, "default": 10}

course_directory = str(Path(__file__).parent)
sys.path.insert(0, course_directory)
# The hidden tests import `grading`, in a kernel that starts in another directory.
import_paths = [course_directory, os.environ.get("PYTHONPATH")]
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, import_paths))

c.CourseDirectory.course_id = "regression"
c.CourseDirectory.root = course_directory
c.Execute.iopub_timeout = 30  # the default of 4 seconds can fail a notebook on a busy machine
c.ClearSolutions.code_stub = {"python": "return ...  # your code here"}
c.ClearSolutions.text_stub = "*Double-click here, and write your answer.*"
# A marking guide is in its question's cell, so that the formgrader shows it above the answer.
c.ClearMarkScheme.enforce_metadata = False
c.GenerateAssignment.preprocessors.prepend(["grading.steps.AddChecks"])
c.Autograde.autograde_preprocessors = [
    "grading.steps.RunCells",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.GenerateFeedback.preprocessors.prepend(
    [
        "nbgrader.preprocessors.ClearHiddenTests",
        "nbgrader.preprocessors.ClearMarkScheme",
        "grading.steps.TidyFeedback",
    ]
)
c.ExportApp.plugin_class = "grading.steps.GradeSheet"
