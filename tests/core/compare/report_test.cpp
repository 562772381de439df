#include "core/compare/comparison_report.h"
#include "tests/support/testing.h"

using namespace leto;
using namespace leto::test;

class ComparisonReportTest : public QObject {
    Q_OBJECT

    const Comparison m_comparison{{{"dev", snapshotOf("same=1 sum==1+1 empty= host=d <i>=<img>")},
                                   {"<b>prod", snapshotOf("same=1 sum=2 host=p <i>=<script>")}},
                                  {{"host", {"shop", "application", "host", "<u>own"}}}};

private slots:
    void csvTellsEmptyFromMissingAndHoldsNoFormula()
    {
        QCOMPARE(toQString(comparisonCsv(m_comparison, rowsToReport(m_comparison, false))),
                 "key,state,dev,<b>prod,missing in,reason\n"
                 "sum,different,'=1+1,2,,\n"
                 "empty,missing,,,<b>prod,\n"
                 "<i>,different,<img>,<script>,,\n");
    }

    void htmlKeepsTextAsText()
    {
        const QString html = toQString(comparisonHtml(m_comparison, rowsToReport(m_comparison, true)));
        for (const char *markup : {"<i>", "<img", "<script", "<b>", "<u>"})
            QVERIFY2(!html.contains(markup), markup);
        QVERIFY(html.contains("meant to differ: &lt;u&gt;own"));
        QCOMPARE(html.count("<tr>"), 6);
    }
};

LETO_TEST(ComparisonReportTest)
#include "report_test.moc"
