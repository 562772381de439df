#include "core/formats/plan/plan.h"
#include "core/formats/report/diff_view.h"
#include "core/formats/report/report.h"
#include "core/model/change/digest.h"
#include "tests/core/formats/samples.h"

using namespace leto;
using namespace leto::test;

class ReportTest : public QObject {
    Q_OBJECT

    static QString marked(std::string_view text, std::span<const TextRange> ranges)
    {
        QString out;
        for (const TextPiece &piece : splitAtRanges(text, ranges))
            out += fill(piece.isMarked ? "[%1]" : "%1", piece.text);
        return out;
    }

    static QString shownLines(std::string_view before, std::string_view after)
    {
        QStringList rows;
        for (const DiffLine &line : diffLines(before, after, 1))
            rows.append(line.hidden ? fill("(%1)", line.hidden)
                                    : fill("%1,%2 %3", line.oldNumber, line.newNumber, marked(line.text, line.marks)));
        return rows.join(u'|');
    }

private slots:
    void wordsAndCharactersAreMarked()
    {
        const TextMarks marks = differingRanges("db1.internal:80 早安", "db2.internal:80 晚安 ");
        QCOMPARE(marked("db1.internal:80 早安", marks.before), "[db1].internal:80 [早]安");
        QCOMPARE(marked("db2.internal:80 晚安 ", marks.after), "[db2].internal:80 [晚]安[ ]");
    }

    void linesKeepTheirContext()
    {
        QCOMPARE(shownLines("a\nb\nc\nx 1\nd\ne\nf\ng\n", "a\nb\nc\nx 2\nd\ne\nf\ng\nh\n"),
                 "(2)|3,3 c|4,0 x [1]|0,4 x [2]|5,5 d|(2)|8,8 g|0,9 h");
        QCOMPARE(shownLines("a\r\nb", "a\nb\n"), "1,0 a[\\r]\\n|2,0 b|0,1 a\\n|0,2 b[\\n]");
    }

    void aReportShowsEverything()
    {
        const Change change = must(loadPlan(sourcePath("tests/core/formats/version1.letoplan")));
        QCOMPARE(toQString(markdownReport(change)),
                 fill(R"(# `Grow the pool`

- Author: `mei`
- Fingerprint: `%1`
- Entries: `+1 ~1 −1`

## `shop/prod/default/application` +1 ~1 −1

```diff
~ db.pool
-     "4"
+     "8"
-     type: "string"
+     type: "number"
-     comment: ""
+     comment: "per node"
      moved to the top
      note: Checked with the database team
+ 问候
+     早安🙂
      renamed from: "motd"
      placed after "db.pool"
- motd = ""
```

## `shop/prod/east/db.yaml` +0 ~0 −0

**This creates the namespace.**
)",
                      shortFingerprint(fingerprint(change))));
        const QString html = toQString(htmlReport(change));
        QVERIFY_HAS(html, shortFingerprint(fingerprint(change)));
        QVERIFY_HAS(html, "<div class=\"text create\">+ \"<mark>8</mark>\"</div>");
        QVERIFY_HAS(html, "Checked with the database team");
    }

    void usersTextStaysText()
    {
        const std::string hostile = "<img src=x><b>hi\x1B[2J\n```\n# `x`";
        const ItemPtr item = makeItem({hostile, hostile, hostile});
        const Change change{
            "id",    "",           hostile,
            hostile, Origin::Edit, {{.address = {"a", "b"}, .entries = {{nullptr, item, hostile, hostile, hostile}}}}};
        const QString html = toQString(htmlReport(change));
        QVERIFY(!html.contains("<img") && !html.contains("<b>") && !html.contains('\x1B'));
        QVERIFY_HAS(html, "<h1>&lt;img src=x&gt;&lt;b&gt;hi\\u001B[2J");

        const QString markdown = toQString(markdownReport(change));
        QVERIFY(markdown.startsWith("# ```` <img src=x><b>hi\\u001B[2J\\n```\\n# `x` ````\n"));
        QVERIFY_HAS(markdown, "\n````diff\n");
        QVERIFY(markdown.endsWith("\n````\n") && !markdown.contains('\x1B'));
    }
};

LETO_TEST(ReportTest)
#include "report_test.moc"
