import pytest

from warbench.engine.files import limits
from warbench.engine.files.text import TextFile, decode_text, fold, pick, read_text, tidy
from warbench.errors import BadInput, TooLarge

TEXT = "Légion d’honneur\n4× Panzer – 12 pts\n"
WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", *WIDE])
def test_every_encoding_and_line_end_gives_the_same_text(tmp_path, encoding, ending):
    path = tmp_path / "ma liste é.txt"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(path) == TextFile("ma liste é.txt", TEXT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04....", "zipped document"),
        (b"{\\rtf1 Orks}", "rich text"),
        (bytes(range(9)) * 9, "not a text file"),
        ("é".encode() + "é\n".encode("cp1252"), "encoding"),
        ("Танк,12".encode("cp1251"), "encoding"),
        ("オーク,12".encode("shift-jis"), "encoding"),
        ("Légion,12".encode("mac-roman"), "encoding"),
        ("Orks".encode("utf-16")[:-1], "encoding"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(BadInput, match=f"list.txt: .*{cause}"):
        decode_text("list.txt", data)


def test_western_names_are_not_taken_for_another_encoding():
    text = "Žižka ···· Þórður »» Häämöttää „Größe“ ½×2"
    assert decode_text("list.txt", text.encode("cp1252")).text == text


def test_a_missing_file_gets_the_nearest_name(tmp_path):
    (tmp_path / "orks.txt").touch()
    with pytest.raises(BadInput, match=r'no such file. Did you mean "orks\.txt"'):
        read_text(tmp_path / "orcs.txt")
    with pytest.raises(BadInput, match="was not found either"):
        read_text(tmp_path / "armies" / "orks.txt")
    with pytest.raises(BadInput, match="is a folder"):
        read_text(tmp_path)


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "big.txt").write_bytes(b"x" * (limits.FILE_BYTES + 1))
    with pytest.raises(TooLarge, match="5,000,000"):
        read_text(tmp_path / "big.txt")


def test_tidy_undoes_a_word_processor():
    assert tidy("\u00a0“Big”\u2009 Mek’s\u200b — Cafe\u0301 6″ ") == '"Big" Mek\'s - Café 6"'


def test_fold_ignores_case_spaces_and_joiners_but_not_a_minus_sign():
    assert len({fold(name) for name in ["Heavy Bolter", "heavy_bolter", "HEAVY–BOLTER "]}) == 1
    assert fold("ТАНК") == fold("танк")
    assert fold("-1") != fold("1")


def test_pick_gives_the_valid_spelling_or_the_nearest():
    assert pick("weapon", "big-gun", ["Big Gun", "Laser"]) == "Big Gun"
    with pytest.raises(BadInput, match=r'a\.txt, line 3: .*"Lazer". Did you mean "Laser"'):
        pick("weapon", "Lazer", ["Big Gun", "Laser"], "a.txt", 3)
    with pytest.raises(BadInput, match="could be"):
        pick("unit", "tank", ["Tank", "TANK"])


@pytest.mark.parametrize("size", [0, 16_383, 16_384, 16_385, limits.FILE_BYTES])
def test_a_file_of_any_size_up_to_the_limit_is_read_whole(tmp_path, size):
    (tmp_path / "list.txt").write_bytes(b"x" * size)
    assert len(read_text(tmp_path / "list.txt").text) == size


@pytest.mark.parametrize(
    "text",
    ["4\xa0×\xa0Rifles", "4 ×\xa0Rifles", "Rifles ×\xa04", "“Groß”", "«\xa0Café\xa0»", "‘Café’…"],
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_windows_1252_that_looks_like_utf_8_in_places(text, encoding):
    assert decode_text("list.txt", text.encode(encoding)).text == text
