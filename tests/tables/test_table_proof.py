"""A guess needs proof: each table is read right, or asks a question whose answer reads it right."""

import pytest

from kdeteach.tables import read_text
from kdeteach.tables.options import Question

SCORES = "name,score\nAnn,71\nBob,85\nCy,64\nDi,90\n"
#: The text, the column and its values.
CLEAR = {
    "a remark in a column with no name": (
        "id\th\tw\n1\t170\t65\t\n2\t181\t80\t\n3\t165\t54\tredo\n",
        "h",
        [170, 181, 165],
    ),
    "a remark after the last cell": ("id,h\n1,170\n2,181,redo\n3,165\n", "h", [170, 181, 165]),
    "labels that end in a colon": ("A: 172\nB: 181\nC: 165\n", None, [172, 181, 165]),
    "a last row called Max": ("name,score\nA,71\nB,64\nMax,93\n", "score", [71, 64, 93]),
    "Max ties for the best score": ("name,age,score\nAnn,30,5\nBob,41,3\nMax,25,5\n", "score", [5, 3, 5]),
    "Max in the middle": ("name,score\nAnn,5\nBob,3\nMax,5\nZoe,4\n", "score", [5, 3, 5, 4]),
    "a last row called Page": ("name,age\nA,31\nB,45\nPage,52\n", "age", [31, 45, 52]),
    "a last row called SD": ("state,rate\nRI,4.4\nSC,3.1\nSD,2.0\n", "rate", [4.4, 3.1, 2]),
    "Total Recall": ("film,minutes\nUp,117\nHer,124\nTotal Recall,113\n", "minutes", [117, 124, 113]),
    "a last label with a colon": (
        "film,minutes\nUp,117\nHer,124\nTron: Legacy,125\n",
        "minutes",
        [117, 124, 125],
    ),
    "a total after each group": (
        "g,v\na,1.5\nb,2.5\nTotal,4.0\nc,3.5\nd,1.0\nTotal,4.5\n",
        "v",
        [1.5, 2.5, 3.5, 1],
    ),
    "a total above its parts": ("g,v\nTotal,60\na,10\nb,20\nc,30\n", "v", [10, 20, 30]),
    "a total beside a rate": ("g,n,rate\na,10,0.5\nb,30,0.7\nTotal,40,0.65\n", "rate", [0.5, 0.7]),
    "a total of rounded shares": ("g,v\na,33.3\nb,33.3\nc,33.3\nTotal,100.0\n", "v", [33.3] * 3),
    "a total in Russian": ("город,число\nА,120\nБ,340\nВ,215\nИтого,675\n", "число", [120, 340, 215]),
    "mean, SD and SEM": ("id,v\na,1.5\nb,2.5\nc,3.5\nMean,2.5\nSD,1.0\nSEM,0.58\n", "v", [1.5, 2.5, 3.5]),
    "doses as headers": ("Plant,5 mg,10 mg\nA,1.5,2.5\nB,1.6,2.6\n", "10 mg", [2.5, 2.6]),
    "hours as headers": ("Well,24h,48h\nA,0.15,0.42\nB,0.16,0.47\n", "48h", [0.42, 0.47]),
    "years as headers, twice": ("a,2018,2019\np,1,2\nq,3,4\n\na,2018,2019\nr,5,6\n", "2019", [2, 4, 6]),
    "a title with a year": ("Report, 2024\nname,24h\nAnn,3.5\nBob,4.5\n", "24h", [3.5, 4.5]),
    "no header, and labels with digits": (
        "rent1,1950\nrent2,875.50\nrent3,1200.00\n",
        None,
        [1950, 875.5, 1200],
    ),
    "a word as the first value": ("Lead\ntrace\n1.5\n2.5\n", "Lead", [1.5, 2.5]),
    "a word as a title": ("Results\nheight\n170\n181\n", "height", [170, 181]),
    "a word after a blank line": ("name,score\nAnn,15\nBob,25\n\nCy,sick\nDi,35\n", "score", [15, 25, 35]),
    "labels that start with #": ("tag,v\n,1.5\n#fun,2.5\n#sun,3.5\nx,4.5\n", "v", [1.5, 2.5, 3.5, 4.5]),
    "three decimals between semicolons": (
        "Probe;Dichte\nA;98,125\nB;99,875\nC;100\n",
        "Dichte",
        [98.125, 99.875, 100],
    ),
    "remarks beside a lone column": (
        "Height,,,\n170,,Mean,171.7\n165,,,\n180,,,\n",
        "Height",
        [170, 165, 180],
    ),
    "a summary beside the header": (
        "Height,,Mean,171.7\n170,,,\n165,,,\n180,,,\n",
        "Height",
        [170, 165, 180],
    ),
    "ages as headers": ("name,<18,18-64,65+\nA,12.5,55,3\nB,13.1,56,4\n", "65+", [3, 4]),
    "settings like the table": (
        "Mode,Abs\nnm,595\nPath,10\n\nWell,OD\nA1,0.12\nA2,0.13\n",
        "OD",
        [0.12, 0.13],
    ),
    "a range among the summaries": (f"{SCORES}Range,26\nMean,77.5\nSD,12.07\n", None, [71, 85, 64, 90]),
    "a count of rows": (f"{SCORES}Total students,4\nAverage,77.5\n", None, [71, 85, 64, 90]),
    "a source with its year": (f"{SCORES}Source: school,2024\n", None, [71, 85, 64, 90]),
    "a column that counts to its sum": ("t,n,x\nA,0,5\nB,1,7\nC,2,6\nD,3,9\n", "x", [5, 7, 6, 9]),
    "pandas with times": (
        "   temp                date\n0  47.8 2010-01-01 00:00:00\n1  47.4 2010-01-01 01:00:00",
        "temp",
        [47.8, 47.4],
    ),
    "pandas with a named index": ("       x  y\nstate      \nOhio  45  7\nUtah  63  3", "x", [45, 63]),
    "pandas with spaces and a gap": ("n a b c\np 1.5 10 x\nq  20 y\nr 3.5 30 z\n", "a", [1.5, 3.5]),
    "R with its prompt": (
        "> head(df)\n  height weight\n1     58    115\n2     59    117\n",
        "height",
        [58, 59],
    ),
    "an R vector with its prompt": ("> x\n [1] 12.5 13.1 11.8\n [4] 14.2\n", None, [12.5, 13.1, 11.8, 14.2]),
    "an R time series": ("     Jan Feb\n1949 112 118\n1950 115 126\n", "Jan", [112, 115]),
    "Stata's box": (
        "     +-------------+\n     | price   mpg |\n     |-------------|\n"
        "  1. | 4,099    22 |\n  2. | 4,749    17 |\n     +-------------+\n",
        "mpg",
        [22, 17],
    ),
    "a numbered list": ("1. 12.5\n2. 13.1\n3. 11.8", None, [12.5, 13.1, 11.8]),
    "a set": ("{12.5, 13.1, 11.8}", None, [12.5, 13.1, 11.8]),
    "an array with its type": ("array([12.5, 13.1], dtype=float32)", None, [12.5, 13.1]),
    "NumPy's numbers in a list": ("[np.float64(12.5), np.float64(13.1)]", None, [12.5, 13.1]),
    "a sentence": ("The heights are 12.5, 13.1, 11.8.", None, [12.5, 13.1, 11.8]),
    "prices with thousands": ("$1,200 $1,350 $980", None, [1200, 1350, 980]),
    "a censored value in a list": ("0.5 < 0.1 0.7", None, [0.5, 0.7]),
    "full-width commas": ("170，165，181，175", None, [170, 165, 181, 175]),
    "a Python list of two": ("[1,5]", None, [1, 5]),
    "a list with and": ("12, 15, 11 and 19", None, [12, 15, 11, 19]),
}

#: The text, the column, the option that settles it, and the values then.
DOUBTFUL = {
    "a last column with no name": (
        "id;h;w\n1;170;65;ok\n2;181;80;ok\n",
        "h",
        {"row_names": False},
        [170, 181],
    ),
    "a first column with no name": ("h\tw\n1\t170\t65\n2\t181\t80\n", "h", {"row_names": True}, [170, 181]),
    "one year as a header": ("School,2023\nA,850\nB,1200\n", "2023", {"header": True}, [850, 1200]),
    "a first value like a year": ("Ann,1950\nBob,875\n", None, {"header": False}, [1950, 875]),
    "a total that is off": ("g,v\na,10\nb,20\nTotal,35\n", "v", {"totals": "drop"}, [10, 20]),
    "a company called Total": ("g,v\nBP,10\nEni,20\nTotal,35\n", "v", {"totals": "keep"}, [10, 20, 35]),
    "an unknown word for total": (
        "g,v\na,12\nb,34\nc,21\nYhteensä,67\n",
        "v",
        {"totals": "drop"},
        [12, 34, 21],
    ),
    "an unknown statistic": ("g,v\na,1\nb,2\nc,6\nMean,3\nSkew,1.5\n", "v", {"totals": "drop"}, [1, 2, 6]),
    "a mode before the mean": (f"{SCORES}Mode,71\nMean,77.5\n", None, {"totals": "drop"}, [71, 85, 64, 90]),
    "a mean that is a little off": (f"{SCORES}Average,77.4\n", None, {"totals": "drop"}, [71, 85, 64, 90]),
    "an unknown word for mean": (f"{SCORES}Ortalama,77.5\n", None, {"totals": "drop"}, [71, 85, 64, 90]),
    "money with three decimals": ("a,x\nA,Rp15.000\nB,Rp7.500", "x", {"decimal": ","}, [15000, 7500]),
    "thousands in a list": ("1,200, 1,350, 980", None, {"decimal": "."}, [1200, 1350, 980]),
    "points for thousands": ("Land;n\nBW;2.155\nBY;1.986\nHB;57\n", "n", {"decimal": ","}, [2155, 1986, 57]),
    "three decimals between tabs": ("a\tx\nA\t98,125\nB\t100\n", "x", {"decimal": ","}, [98.125, 100]),
    "a code beside three decimals": ("a\tx\nA\t1,723\nB\t-999\n", "x", {"decimal": ","}, [1.723, -999]),
    "one cell a thousand times off": (
        "x\n1.25\n1.3\n1,275\n1.28\n",
        "x",
        {"decimal": "."},
        [1.25, 1.3, 1275, 1.28],
    ),
    "a first group with no title": (
        "1.5\n2.5\n\nTreated\n3.5\n4.5\n",
        None,
        {"tables": "one"},
        [1.5, 2.5, 3.5, 4.5],
    ),
    "two groups with titles": ("A\n1.5\n2.5\n\nB2\n3.5\n4.5\n", "B2", {"tables": "several"}, [3.5, 4.5]),
    "a list on two lines": (
        "98,102,110\n95,120,131\n",
        None,
        {"separator": "list"},
        [98, 102, 110, 95, 120, 131],
    ),
    "a spaced list on two lines": ("12, 15, 9\n22, 17\n", None, {"separator": "list"}, [12, 15, 9, 22, 17]),
    "dashes as bullets": ("Weights:\n- 71.2\n- 68.0\n", None, {"separator": "space"}, [71.2, 68]),
    "labels that end in a digit": ("Site 4,15\nSite 5,25\n", None, {"separator": ","}, [15, 25]),
    "names before decimal commas": ("Ann 1,5\nBob 2,5\n", None, {"separator": "space"}, [1.5, 2.5]),
}


def values(text, name, **options):
    columns = read_text(text, **options)
    return columns[columns.choose(name)].tolist()


@pytest.mark.parametrize("case", CLEAR)
def test_a_clear_table_is_read_with_no_question(case):
    text, name, expected = CLEAR[case]
    assert values(text, name) == expected


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_question_names_the_option_that_settles_it(case):
    text, name, options, expected = DOUBTFUL[case]
    [(option, value)] = options.items()
    with pytest.raises(Question) as error:
        values(text, name)
    assert f"{option}={value!r}".replace("'", '"') in str(error.value) and "--" not in str(error.value)
    assert values(text, name, **options) == expected


@pytest.mark.parametrize(
    "text, cause",
    [
        ("dur\n0 days 20:00:00\n1 days 07:00:00\n", "ambiguous"),
        ("Sample,Mass\nA,12.5 ± 0.2\nB,13.1 ± 0.3", "no column of numbers"),
        ("x =\n\n   1.0e+03 *\n\n    1.2500\n    1.3100\n", "scaled"),
        ("x\n181\n170 165\n175\n168\n", "run together"),
        ("t\n1700000000000000001\n1700000000000000002\n", "Subtract the smallest"),
    ],
)
def test_what_cannot_be_read_right_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        values(text, None)


def test_each_row_left_out_has_its_line_its_text_and_its_reason():
    text = 'Trial 7\nname,x\n"two\nlines",1\nb,<0.1\n# 2,3\nc,NA\nd,about 3\n'
    text += "\ne,4\nf,5\nTotal,10\n\nSource: Lab 9\n"
    assert read_text(text).left_out["x"] == [
        (1, "Trial 7", "above this column's table"),
        (5, "b,<0.1", "censored: known only to lie past a limit"),
        (6, "# 2,3", "a comment"),
        (7, "c,NA", "no value"),
        (8, "d,about 3", "not a number"),
        (12, "Total,10", "the sum of other rows"),
        (14, "Source: Lab 9", "below this column's table"),
    ]


def test_a_second_table_may_have_years_for_a_header():
    columns = read_text("town,2018,2019\nAyr,1,2\nEly,3,4\n\nshire,2020,2021\nFife,5,6\nKent,7,8\n")
    assert (list(columns["2019"]), list(columns["2021"])) == ([2, 4], [6, 8])


def test_the_rows_of_another_table_are_listed():
    left_out = read_text("x,y\n1,2\n3,4\n\np,q\n5,6\n7,8\n").left_out
    assert [[row.line for row in left_out[name]] for name in "xq"] == [[6, 7], [2, 3]]
