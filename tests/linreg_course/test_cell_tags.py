import nbformat
import pytest

from linreg_course import cell_tags
from linreg_course.notebook_json import read_notebook
from linreg_helpers._internal.paths import LESSON_PATHS

CELLS = [
    {"source": "untagged", "metadata": {}},
    {"source": "stub", "metadata": {"tags": ["exercise"]}},
    {"source": "two tags", "metadata": {"tags": ["custom", "solution"]}},
    {"source": "prose", "metadata": {"tags": ["needs-solutions"]}},
]


@pytest.mark.parametrize("cells", [CELLS, nbformat.from_dict(CELLS)], ids=["json", "nbformat"])
@pytest.mark.parametrize(
    ("tags", "selected_indices", "remaining_indices"),
    [
        ((), [], [0, 1, 2, 3]),
        ((cell_tags.SOLUTION,), [2], [0, 1, 3]),
        ((cell_tags.SOLUTION, cell_tags.EXERCISE), [1, 2], [0, 3]),
        (cell_tags.SOLUTION_TAGS, [2, 3], [0, 1]),
    ],
)
def test_select_and_drop_partition_cells_in_order(cells, tags, selected_indices, remaining_indices):
    assert cell_tags.select_cells(cells, *tags) == [cells[index] for index in selected_indices]
    assert cell_tags.drop_cells(cells, *tags) == [cells[index] for index in remaining_indices]


def test_lessons_use_only_declared_tags():
    declared_tags = {
        value
        for name, value in vars(cell_tags).items()
        if name.isupper() and isinstance(value, str)
    }
    cells = [cell for path in LESSON_PATHS for cell in read_notebook(path)["cells"]]
    used_tags = {tag for cell in cells for tag in cell_tags.get_tags(cell)}
    assert used_tags == declared_tags - {cell_tags.REMOVE_INPUT}
