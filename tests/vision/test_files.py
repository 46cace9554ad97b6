import pytest

from vision.files import replacing, write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "new folder" / "labels.json"
    write_atomically(path, "東")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text(encoding="utf-8") == "東"
    assert list(path.parent.iterdir()) == [path]
