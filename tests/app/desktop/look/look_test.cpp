#include "app/desktop/look/banner.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "tests/support/testing.h"

#include <QPainter>
#include <QPushButton>
#include <QTextDocumentFragment>

#include <rapidcheck.h>

using namespace leto;

class LookTest : public QObject {
    Q_OBJECT

    /// As WCAG 2 defines it.
    static double contrast(const QColor &a, const QColor &b)
    {
        const auto luminance = [](const QColor &colour) {
            const auto linear = [](double part) {
                return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
        };
        const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
        return std::max(ratio, 1 / ratio);
    }

    static QImage painted(std::string_view text, const TextLineStyle &style = {})
    {
        QImage image(300, 24, QImage::Format_RGB32);
        image.fill(themeColours().base);
        QPainter painter(&image);
        paintTextLine(painter, image.rect(), text, style);
        return image;
    }

private slots:
    void init() { applyTheme(Appearance::Light); }

    void textHasEnoughContrast()
    {
        for (const Appearance appearance : {Appearance::Light, Appearance::Dark}) {
            applyTheme(appearance);
            const ThemeColours &colours = themeColours();
            std::vector<QColor> inks{colours.text, colours.mutedText, colours.accent};
            std::vector<QColor> papers{colours.base, colours.window, colours.button, colours.hover, colours.selection};
            std::vector<std::pair<QColor, QColor>> pairs{{Qt::white, colours.primary}, {Qt::white, colours.danger}};
            for (const Tone tone : {Tone::Create, Tone::Update, Tone::Delete, Tone::Conflict}) {
                const Tint tint = tintOf(tone);
                inks.push_back(tint.text);
                papers.insert(papers.end(), {rowBackground(tone, false), rowBackground(tone, true)});
                pairs.insert(pairs.end(), {{tint.text, tint.emphasis}, {colours.text, tint.emphasis}});
            }
            for (const char *name : {"dev", "test", "staging", "pre", "local", "prod"})
                inks.push_back(environmentColour(name, name == std::string_view("prod")));
            for (const QColor &ink : inks) {
                for (const QColor &paper : papers)
                    pairs.emplace_back(ink, paper);
            }
            for (const auto &[ink, paper] : pairs)
                QVERIFY2(contrast(ink, paper) >= 4.5, qPrintable(ink.name() + " on " + paper.name()));
        }
    }

    void iconsAndWidgetsFollowTheTheme()
    {
        const std::unique_ptr<QLabel> label(mutedLabel("x"));
        for (int i = 0; i <= static_cast<int>(Icon::Warning); ++i) {
            const QIcon icon = iconOf(static_cast<Icon>(i));
            applyTheme(Appearance::Light);
            const QImage light = icon.pixmap(16).toImage();
            applyTheme(Appearance::Dark);
            QVERIFY2(light != icon.pixmap(16).toImage(), qPrintable(QString::number(i)));
        }
        QTRY_COMPARE(label->palette().color(label->foregroundRole()), themeColours().mutedText);
        QVERIFY(applicationIcon().pixmap(64).toImage().pixelColor(32, 32).alpha() > 0);
    }

    void differentTextsLookDifferent()
    {
        const std::vector<std::string> texts{"",         " ",        "empty", "a",        "a ",     " a",       "a\t",
                                             "a→",       "a·",       "a\n",   "a\r\n",    "a b",    "a\u00A0b", "ab",
                                             "a\u200Bb", "\uFEFFab", "a\x1B", "a\u202Eb", "a\uFE0F"};
        for (std::size_t i = 0; i < texts.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j)
                QVERIFY2(painted(texts[i]) != painted(texts[j]), qPrintable(inQuotes(texts[i]) + inQuotes(texts[j])));
        }
        QVERIFY(painted("a") != painted("a", {.strikeOut = true}));
    }

    void aFarHighlightIsBroughtIntoView()
    {
        const std::string filler(500'000, 'x');
        const std::array marks{TextRange{filler.size(), filler.size() + 1}};
        const TextLineStyle style{.highlights = marks, .highlightColour = Qt::yellow, .revealsHighlight = true};
        QVERIFY(painted(filler + '1' + filler, style) != painted(filler + '2' + filler, style));
        QCOMPARE(textLineWidth(filler, 300), 300);
    }

    void wrappingLosesNothing()
    {
        QVERIFY(rc::check([] {
            std::string text;
            for (const char *piece : *rc::gen::container<std::vector<const char *>>(
                     rc::gen::elementOf(std::vector{"a", " ", "\t", "早", "🙂", "\u200B"})))
                text += piece;
            std::string joined;
            for (const TextRange &range : wrapTextLine(text, *rc::gen::inRange(1, 20))) {
                const std::string piece = text.substr(range.begin, range.end - range.begin);
                RC_ASSERT(!findTextFault(piece));
                joined += piece;
            }
            RC_ASSERT(joined == text);
        }));
    }

    void usersTextStaysText()
    {
        const QString markup = "<img src=x><b>hi &amp; %1";
        QCOMPARE(QTextDocumentFragment::fromHtml(plainToolTip(markup)).toPlainText(), markup);
        QVERIFY(plainToolTip(QString(1'000'000, 'x')).size() < 2000);
        QVERIFY(QKeySequence::mnemonic(withoutMnemonics("R&D")).isEmpty());
    }

    void timesAreRelativeWhileRecent()
    {
        using namespace std::chrono;
        const Time now = sys_days(2027y / January / 20) + hours(12);
        QCOMPARE(relativeTime(now - seconds(5), now), "just now");
        QCOMPARE(relativeTime(now - minutes(59), now), "59 min ago");
        QCOMPARE(relativeTime(now - hours(2), now), "2 h ago");
        QCOMPARE(relativeTime(now - days(3), now), "3 days ago");
        QVERIFY(relativeTime(now - days(10), now).startsWith("2027-01-"));
    }

    void aBannersButtonMayReplaceItsMessage()
    {
        Banner banner;
        banner.showError("First");
        QTest::mouseClick(banner.addButton("Retry", [&] { banner.showError("Second"); }), Qt::LeftButton);
        QCOMPARE(banner.text(), "Second");
        QTRY_VERIFY(!banner.findChild<QPushButton *>());
    }

    void progressAppearsLateAndCancels()
    {
        QWidget window;
        auto *progress = new ProgressIndicator(&window);
        window.show();
        bool cancelled = false;
        progress->start("Working", [&] { cancelled = true; });
        QVERIFY(!progress->isVisible());
        QTRY_VERIFY(progress->isVisible());
        QTest::mouseClick(progress->findChild<QPushButton *>(), Qt::LeftButton);
        QVERIFY(cancelled && !progress->isVisible());
    }
};

LETO_TEST(LookTest)
#include "look_test.moc"
