import io
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from boostviz import cli, cli_export, load_file
from boostviz.data.load import summary
from tests.test_files import full_disk


@pytest.fixture
def boostviz(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(
        "kind,a,b\n" + "".join(f"{'xy'[i > 9]},{i % 7},{i}.5\n" for i in range(20))
    )
    Path("empty.csv").touch()

    def run(line):
        monkeypatch.setattr(sys, "argv", ["boostviz", *line.split()])
        cli.main()

    return run


def test_export_writes_a_page_and_prints_the_summary(boostviz, capsys):
    boostviz("export blobs --out run.html")
    printed = capsys.readouterr()
    assert "2 of 165 test rows wrong" in printed.out
    assert "Boosting" in printed.err
    assert "data-scene" in Path("run.html").read_text(encoding="utf-8")


def test_a_report_holds_rows_only_when_asked(boostviz):
    boostviz("export t.csv --label kind --report")
    boostviz("export t.csv --label kind --report --with-rows --out rows.html")
    assert "holds no individual rows" in Path("report.html").read_text(encoding="utf-8")
    assert "holds individual rows" in Path("rows.html").read_text(encoding="utf-8")


def test_a_scorecard_needs_no_page(boostviz):
    boostviz("export t.csv --label kind --test-share 0 --scorecard s.csv")
    heading, base, below, *_ = Path("s.csv").read_text(encoding="utf-8-sig").splitlines()
    assert heading == "column,kind,category,above,up_to,points_y"
    assert base.startswith(",base,") and below.startswith("b,range,,-1e+307,10.0,-")
    assert not list(Path().glob("*.html"))


@pytest.mark.parametrize("label", ["kind", "0"])
def test_export_reads_a_file(boostviz, capsys, label):
    boostviz(f"export t.csv --label {label} --test-share 0 --balanced --out run.html")
    assert "0 of 20 training rows wrong" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nothing.csv --out r.html", "neither a file nor a built-in dataset"),
        ("empty.csv --out r.html", "empty"),
        (". --out r.html", "irectory"),
        ("t.csv --label c --out r.html", "--label"),
        ("t.csv --label kind --test gone.csv --out r.html", "gone.csv"),
        ("t.csv --out t.csv", "would overwrite"),
        ("moons --rounds 0 --out r.html", "--rounds: must be from 1 to 2000"),
        ("toy --noise 1 --out r.html", "--noise has no effect"),
        ("moons --out nowhere/r.html", "no folder nowhere"),
        ("--out r.html", "name a file"),
        ("t.csv --label kind --leave-out a --leave-out 2 --out r.html", "(--use, --leave-out)"),
        ("t.csv --label kind --keep-spellings c --out r.html", "--keep-spellings)"),
        ("t.csv --label kind --use a --leave-out a --out r.html", "both --use and --leave-out"),
        ("toy --use a --out r.html", "--use has no effect"),
        ("toy --rename a=b --out r.html", "--rename has no effect"),
        ("t.csv --label kind --rename a --out r.html", "new name for “a” is empty"),
        ("t.csv --label kind --rename a=b --out r.html", "another column has that name"),
        ("t.csv --label kind --rename z=c --out r.html", "no column “z”"),
        ("moons --out r.gif", "must end in .html, which r.gif"),
        ("empty.csv --out r", "must end in .html"),
        ("moons --out .", "is a folder"),
        ("--lessons --out t.csv", "t.csv is a file"),
        ("moons", "say what to write"),
        ("--lessons", "--lessons needs --out"),
        ("--lessons --report", "--report cannot go with --lessons"),
        ("moons --with-rows --out r.html", "--with-rows needs --report"),
        ("moons --report --round 3", "--round cannot go with --report"),
        ("t.csv --label kind --scorecard t.csv", "--scorecard would overwrite"),
        ("moons --scorecard s.html", "must end in .csv"),
        ("moons --depth 2 --scorecard s.csv", "Only stumps"),
        ("wine --reduce pca2 --scorecard s.csv", "no PCA"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(boostviz, capsys, line, cause):
    with pytest.raises(SystemExit) as stop:
        boostviz(f"export {line}")
    (message,) = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2
    assert cause in message
    assert not Path("r.html").exists()


def test_columns_are_renamed_by_name_or_position(boostviz, capsys):
    boostviz(
        "export t.csv --rename kind=sort --rename 1=a=1 --label kind --leave-out a --out r.html"
    )
    printed = capsys.readouterr().out
    assert "Predicting “sort”" in printed
    assert "Left out “a=1”" in printed


def test_what_was_understood_is_printed_before_fitting(boostviz, monkeypatch, capsys):
    printed, fit = [], cli_export.run_experiment

    def watched(*arguments):
        printed.extend(capsys.readouterr().out.splitlines())
        return fit(*arguments)

    monkeypatch.setattr(cli_export, "run_experiment", watched)
    boostviz("export t.csv --label kind --leave-out a --out r.html")
    data = load_file("t.csv", "kind", use={"a": False})
    assert printed == [summary(data), *data.notes]
    assert not set(printed) & set(capsys.readouterr().out.splitlines())


@pytest.mark.parametrize(
    ("flags", "wrong"),
    [
        ("--leave-out id --keep-spellings gene", 0),
        ("--leave-out 0 --merge-spellings gene", 5),
        ("--use id --merge-spellings 1", 0),
    ],
)
def test_flags_settle_which_columns_and_spellings_count(boostviz, capsys, flags, wrong):
    rows = ["AA,x"] * 5 + ["aa,y"] * 7 + ["B,y"] * 8
    Path("g.csv").write_text("id,gene,class\n" + "".join(f"{i},{r}\n" for i, r in enumerate(rows)))
    boostviz(f"export g.csv {flags} --test-share 0 --out r.html")
    assert f"{wrong} of 20 training rows wrong" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("export --help", 0, r"\u03b1"),
        ("export toy --out 图.html", 0, r"Wrote \u56fe.html"),
        ("export t.csv --label 类 --out r.html", 2, r"\u7c7b"),
    ],
)
def test_output_survives_a_narrow_encoding(boostviz, monkeypatch, encoding, line, status, said):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setattr(sys, "stderr", stream)
    with pytest.raises(SystemExit) as stop:
        sys.exit(boostviz(line) or 0)
    assert stop.value.code == status
    assert said in " ".join(stream.buffer.getvalue().decode(encoding).split())


def test_ctrl_c_gives_one_line_and_keeps_the_previous_page(boostviz, monkeypatch, capsys):
    def interrupt(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli_export, "_progress", lambda label: interrupt)
    Path("r.html").write_text("before")
    with pytest.raises(SystemExit) as stop:
        boostviz("export toy --out r.html")
    assert stop.value.code == 130
    assert capsys.readouterr().err == "boostviz: interrupted\n"
    assert Path("r.html").read_text() == "before"


def test_a_failed_export_keeps_the_previous_page_and_names_it(boostviz, capsys):
    Path("r.html").write_text("before")
    with full_disk(), pytest.raises(SystemExit):
        boostviz("export toy --out r.html")
    assert capsys.readouterr().err.endswith("r.html: No space left on device\n")
    assert Path("r.html").read_text() == "before"
    assert sorted(path.name for path in Path().iterdir()) == ["empty.csv", "r.html", "t.csv"]


def test_room_names_the_local_address_so_that_none_is_looked_up(boostviz, monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.168.1.20", "off": "10.0.0.2"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "off") for n in cards}
    )
    monkeypatch.setattr(cli.runpy, "run_module", lambda *args, **kwargs: None)
    boostviz("--room --server.port 9000")
    assert sys.argv[3:] == [
        "--server.address=0.0.0.0",
        "--browser.serverAddress=192.168.1.20",
        "--server.port",
        "9000",
    ]
