"""The Japanese guide's own commands and files, on a small collection."""

import json
import re
from pathlib import Path

import openpyxl
from support import ROOT

from osusume_gen.api import read_papers

GUIDE = (ROOT / "docs/getting-started.ja.md").read_text(encoding="utf-8")
SOCIETY_SETTINGS, LAB_SETTINGS, CORRECTIONS, PAGE = re.findall(r"```\w+\n(.*?)```", GUIDE, re.DOTALL)
BIBLIOGRAPHY = """
@article{mori2024, title = {形態素解析の評価}, author = {森 翔}, journal = {架空論}, year = 2024, pdf = {mori2024.pdf}}
@article{a, title = {対話システム入門}, author = {森 翔}, journal = {架空学会論文誌}, year = 2020}
@article{b, title = {Tides in Ports}, author = {Mori, Sho}, year = 2021}
@article{c, title = {巻頭言}, year = 2021}
"""


def command(start):
    (line,) = re.findall(rf"^    osusume-gen ({start}.*)", GUIDE, re.MULTILINE)
    return line.split()


def test_the_societys_steps_read_three_years_of_programmes(desk):
    talk = {"subject": "港の潮位", "presenter": {"name": "林 花"}, "coauthors": [{"name": "森 翔"}]}
    desk.write("2022.json", json.dumps({"sessions": [{"name": "港", "talks": [talk]}]}))
    Path("2023.csv").write_bytes(
        "セッション,発表題目,発表者（所属）\n湖,湖底の測量,○森 翔（架空大）".encode("cp932")
    )
    book = openpyxl.Workbook()
    book.active.append(["セッション", "お題", "講演者", "表彰"])
    book.active.append(["川", "川の泥", "林 花", "優秀賞"])
    book.save("2024.xlsx")
    desk.run(*command("init taikai"))
    desk.write("taikai/osusume.toml", SOCIETY_SETTINGS)
    desk.run(*command("import taikai"))
    found = {(each.year, each.session, len(each.authors), each.award) for each in read_papers("check.jsonl")}
    assert found == {(2022, "港", 2, None), (2023, "湖", 1, None), (2024, "川", 1, "優秀賞")}


def test_the_labs_steps_give_a_corrected_site_with_its_own_page(desk):
    desk.write("papers.bib", BIBLIOGRAPHY)
    desk.run(*command("init lab"))
    desk.write("lab/pdf/mori2024.pdf", "%PDF")
    desk.write("lab/osusume.toml", LAB_SETTINGS)
    desk.write("lab/corrections.toml", Path("lab/corrections.toml").read_text("utf-8") + CORRECTIONS)
    desk.write("lab/pages/guide.md", PAGE)
    report = desk.report(*command("build lab"))
    assert (report["papers"], report["unmatched"], report["skipped"]) == (3, [], [])
    site = desk.files("site")
    assert "森 2023" in site["guide.html"].decode()
    assert "browse/course-seminar.html" in site
    assert b"%PDF" in site.values()
