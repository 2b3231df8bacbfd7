import pytest
from sites import analysis_of, render, taught


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    return render(taught(), tmp_path_factory.mktemp("site"), jobs=2, url="https://example.org/lab/")


@pytest.fixture(scope="package")
def one_paper():
    return analysis_of({"title": {"en": "A lone paper"}})
